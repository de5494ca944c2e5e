import type { Path } from './value';

/** Formats `path` as a JSON pointer (RFC 6901). */
export function toPointer(path: Path): string {
  return path.map((key) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

export function fromPointer(pointer: string): Path {
  return pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((key, i) => key === path[i]);
}

/** Formats `path` in dotted notation, such as a.b["c.d"]. */
export function formatDottedPath(path: Path): string {
  return path.map((key, i) => (/^[\w-]+$/.test(key) ? (i ? '.' : '') + key : `[${JSON.stringify(key)}]`)).join('');
}
