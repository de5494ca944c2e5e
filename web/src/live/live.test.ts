import { describe, expect, test, vi } from 'vitest';
import { openWatchStream } from '../api/operations';
import { offlineProblem, Problem } from '../api/problem';
import type { Body } from '../api/types';
import { applyUpdate, buildReplayUpdates, type LiveState, type Update } from './state';
import { watchCluster } from './stream';
import { buildSummary } from './summary';

vi.mock('../api/operations');

const buildBody = (name: string): Body => ({
  namespace: 'team',
  name,
  info: { reconciled: 'current', health: { state: 'ready', summary: 'Up and running' }, notices: [] },
});
const buildSummaryItem = (name: string) => buildSummary('gitlab', buildBody(name));
const buildSnapshot = (...names: string[]): Update => ({
  type: 'snapshot',
  part: 'gitlab',
  items: names.map(buildSummaryItem),
  partial: false,
});
const buildChange = (type: 'changed' | 'deleted', name: string): Update => ({
  type,
  part: 'gitlab',
  item: buildSummaryItem(name),
});
const buildProblemUpdate = (type: string, unlistable = false): Update => ({
  type: 'problem',
  part: 'gitlab',
  problem: { type: `urn:bridge:${type}`, status: 500 },
  unlistable,
});
const lost: Update = { type: 'lost', problem: offlineProblem };

function applyUpdates(updates: Update[]): LiveState {
  const state: LiveState = { kinds: {} };
  for (const update of updates) applyUpdate(state, update);
  return state;
}

describe.each<[string, Update[], { names?: string[]; stale?: true; lost?: true }]>([
  ['a snapshot replaces the items', [buildSnapshot('a'), buildSnapshot('b')], { names: ['b'] }],
  [
    'changes add and remove',
    [buildSnapshot('a'), buildChange('changed', 'b'), buildChange('deleted', 'a')],
    { names: ['b'] },
  ],
  ['a change before the first snapshot is ignored', [buildChange('changed', 'a')], {}],
  [
    'a problem keeps the items, as stale',
    [buildSnapshot('a'), buildProblemUpdate('unreachable')],
    { names: ['a'], stale: true },
  ],
  ['an unlistable kind drops the items', [buildSnapshot('a'), buildProblemUpdate('forbidden', true)], { stale: true }],
  ['a lost stream keeps the items', [buildSnapshot('a'), lost], { names: ['a'], lost: true }],
  ['a snapshot ends an outage', [buildProblemUpdate('unreachable'), lost, buildSnapshot()], { names: [] }],
])('%s', (_, updates, expected) => {
  test('in the worker', () => {
    const { kinds, lost } = applyUpdates(updates);
    const names = kinds.gitlab?.items && [...kinds.gitlab.items.values()].map(({ name }) => name);
    expect({ names, stale: kinds.gitlab?.problem && true, lost: lost && true }).toEqual(expected);
  });

  test('in a tab that joins later', () => {
    expect(applyUpdates(buildReplayUpdates(applyUpdates(updates)))).toEqual(applyUpdates(updates));
  });
});

describe('the stream', () => {
  /** Collects the updates up to and including the first "lost" update. */
  function collectUpdates(): Promise<Update[]> {
    const updates: Update[] = [];
    const stream = new AbortController();
    return new Promise((resolve) => {
      void watchCluster([], stream.signal, (update) => {
        updates.push(update);
        if (update.type !== 'lost') return;
        stream.abort();
        resolve(updates);
      });
    });
  }

  test.each<[string, string, Update[]]>([
    ['snapshot', JSON.stringify({ kind: 'GitLabCore', items: [buildBody('a')] }), [buildSnapshot('a')]],
    [
      'deleted',
      JSON.stringify({ kind: 'GitLabCore', item: buildBody('a') }),
      [
        buildChange('deleted', 'a'),
        { type: 'edited', edit: { part: 'gitlab', namespace: 'team', name: 'a', before: buildBody('a') } },
      ],
    ],
    [
      'problem',
      '{"kind":"GitLabCore","problem":{"type":"urn:bridge:timeout","status":500}}',
      [buildProblemUpdate('timeout')],
    ],
    ['definitions', '{"digest":"d"}', [{ type: 'definitions' }]],
    ['changed', '{"kind":"Unknown","item":{}}', []],
  ])('reads the event %s %s', async (event, data, expected) => {
    vi.mocked(openWatchStream).mockResolvedValue(new Response(`: ping\n\nevent: ${event}\ndata: ${data}\n\n`).body);
    expect(await collectUpdates()).toEqual([...expected, lost]);
  });

  test('distinguishes a forbidden list from a forbidden watch', async () => {
    const forbiddenEvent =
      'event: problem\ndata: {"kind":"GitLabCore","problem":{"type":"forbidden","status":403}}\n\n';
    const snapshotEvent = 'event: snapshot\ndata: {"kind":"GitLabCore","items":[]}\n\n';
    vi.mocked(openWatchStream).mockResolvedValue(
      new Response(forbiddenEvent + snapshotEvent + forbiddenEvent + forbiddenEvent).body,
    );
    const problems = (await collectUpdates()).filter((update) => update.type === 'problem');
    expect(problems.map(({ unlistable }) => unlistable)).toEqual([true, false, true]);
  });

  test('reports the outage flag of a rejected watch request', async () => {
    const details = { type: 'urn:bridge:other-cluster', status: 412, outage: true };
    vi.mocked(openWatchStream).mockRejectedValue(new Problem(details));
    expect(await collectUpdates()).toEqual([{ type: 'lost', problem: details }]);
  });
});
