import { toJson } from '../json/text';
import type { Route } from './document';

/** Builds a curl command for a route. Path parameters become shell variables, so that it names no real object. */
export function buildCurlCommand({ method, path, requestBody, responses }: Route, origin: string): string {
  const [type, { example } = {}] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const inlineBody = example === undefined ? '' : toJson(example);
  const body = inlineBody && inlineBody.length < 80 ? `'${inlineBody}'` : `@body.${type?.split('/')[1] ?? ''}`;
  return [
    responses[200]?.content?.['text/event-stream'] ? 'curl -sN' : 'curl -s',
    method !== 'GET' && `-X ${method}`,
    `"${origin}${path.replace(/\{(\w+)\}/g, (_, name: string) => `$${name.toUpperCase()}`)}"`,
    type && `-H 'Content-Type: ${type}' --data-binary ${body}`,
  ]
    .filter(Boolean)
    .join(' ');
}
