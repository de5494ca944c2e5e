import { expect, test } from 'vitest';
import { buildSummary } from '../../live/summary';
import { searchRows } from './rows';

const buildRow = (name: string, edition: string, gitlab: string, labels: Record<string, string>) =>
  buildSummary('gitlab', {
    name,
    namespace: 'team',
    labels,
    info: {
      ...{ edition, reconciled: 'current', notices: [], health: { state: 'ready', summary: '' } },
      version: { running: '10.2.0', gitlab, upgrades: [], digest: '' },
    },
  });
const rows = [
  buildRow('finance', 'ee', '19.2.0', { tier: 'prod' }),
  buildRow('green', 'ce', '19.3.1', { tier: 'production', Owner: 'Ops' }),
];

test.each([
  ['ce', ['green']],
  ['EE', ['finance']],
  ['community', ['green']],
  ['19.3', ['green']],
  ['10.2', ['finance', 'green']],
  ['prod', ['finance', 'green']],
  ['tier=', ['finance', 'green']],
  ['tier=prod', ['finance']],
  ['tier=produc', ['green']],
  ['owner=ops ce', ['green']],
  ['owner=ops ee', []],
  ['constructor', []],
])('a search for %s finds %j', (text, names) => {
  expect(searchRows(rows, text).map(({ name }) => name)).toEqual(names);
});
