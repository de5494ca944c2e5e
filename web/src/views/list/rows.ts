// The list of instances: joined with their add-ons, then searched, filtered and sorted.
import { addons } from '../../api/parts';
import type { LiveState } from '../../live/state';
import type { Summary } from '../../live/summary';

export interface Row extends Summary {
  addons: Summary[];
}

export function joinRows({ kinds }: LiveState): { rows: Row[]; orphans: Summary[] } {
  const rows = new Map<string, Row>();
  for (const [key, instance] of kinds.gitlab?.items ?? []) rows.set(key, { ...instance, addons: [] });

  const orphans: Summary[] = [];
  for (const addon of addons) {
    for (const item of kinds[addon]?.items?.values() ?? []) {
      const row = rows.get(`${item.namespace}/${item.instance}`);
      if (row) row.addons.push(item);
      else if (kinds.gitlab?.items) orphans.push(item);
    }
  }
  return { rows: [...rows.values()], orphans };
}

const needsAttention = ({ state }: Summary) => state === 'failed' || state === 'unavailable' || state === 'waiting';

/** Returns the first part of `row` that needs attention, or else the instance. */
export const findStatusSource = (row: Row): Summary => [row, ...row.addons].find(needsAttention) ?? row;

/** `orphans` is true if the filter also displays add-ons without an instance. */
export const filters = [
  { id: '', label: 'All', orphans: true, test: () => true },
  {
    id: 'attention',
    label: 'Need attention',
    orphans: true,
    test: (row: Row) => needsAttention(findStatusSource(row)),
  },
  { id: 'progress', label: 'In progress', orphans: false, test: (row: Row) => row.state === 'progressing' },
  { id: 'upgrade', label: 'Upgrade available', orphans: false, test: (row: Row) => row.canUpgrade },
] as const;

const editions: Record<string, string> = { ee: 'enterprise', ce: 'community' };

export function searchRows<T extends Summary>(rows: T[], text: string): T[] {
  const terms = text.toLowerCase().split(/\s+/).filter(Boolean);
  if (terms.length === 0) return rows;
  const hasLabel = ({ labels }: Summary, term: string) => labels.some((label) => label.toLowerCase() === term);
  const exactLabelTerms = terms.filter((term) => term.includes('=') && rows.some((row) => hasLabel(row, term)));
  return rows.filter((row) => {
    const { name, namespace, host, version, gitlabVersion, status, labels, edition = '' } = row;
    const searchableText = [name, namespace, host, version, gitlabVersion, status, editions[edition], ...labels]
      .join(' ')
      .toLowerCase();
    return terms.every((term) => {
      // An edition matches only a whole word, as "ce" is a common substring. tier=prod must not match tier=production.
      if (Object.hasOwn(editions, term)) return edition === term || searchableText.split(/[^a-z\d]/).includes(term);
      return exactLabelTerms.includes(term) ? hasLabel(row, term) : searchableText.includes(term);
    });
  });
}

export const sortKeys = ['name', 'namespace', 'state', 'version', 'edition'] as const;
export type SortKey = (typeof sortKeys)[number];

const collator = new Intl.Collator('en', { numeric: true });

/** Sorts by `order`: a sort key, with a leading minus for descending. */
export function sortRows(rows: Row[], order: string): Row[] {
  const key = sortKeys.find((key) => order.endsWith(key)) ?? 'name';
  const sign = order.startsWith('-') ? -1 : 1;
  const compareByKey = (key: SortKey, a: Row, b: Row) =>
    a[key] === b[key] ? 0 : collator.compare(a[key] ?? '', b[key] ?? '');
  return rows.toSorted(
    (a, b) => sign * compareByKey(key, a, b) || compareByKey('name', a, b) || compareByKey('namespace', a, b),
  );
}
