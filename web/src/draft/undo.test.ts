import { describe, expect, test } from 'vitest';
import type { Body, ByPart, Part } from '../api/types';
import type { JsonObject } from '../json/value';
import { getCompactedEdits } from './draft';
import { rebaseDraft } from './rebase';
import { buildUndo, canRestoreVersion } from './undo';

const address = { namespace: 'team', name: 'gl' };
const mask = '<hidden-by-bridge>';

function buildBody(buildSpec: JsonObject, version: JsonObject = {}, info: JsonObject = {}): Body {
  const defaultInfo = { reconciled: 'current', health: { state: 'ready' }, version: { upgrades: [], ...version } };
  return { ...address, uid: 'u1', ...buildSpec, info: { ...defaultInfo, ...info } } as unknown as Body;
}

/** Returns the contents that an undo would save, with conflicts resolved to local, and its limitation kinds. */
function computeUndoResult(
  part: Part,
  before: Body | undefined,
  after: Body | undefined,
  bodies: ByPart<Body>,
  own = false,
) {
  const stored = { bodies: { gitlab: buildBody({}), ...bodies }, unavailable: {} };
  const undo = buildUndo({ ...address, id: 1, time: 0, own, edits: [{ ...address, part, before, after }] }, stored);
  return (
    undo && [
      getCompactedEdits(rebaseDraft(undo.draft, stored).draft)[part],
      ...undo.limitations.map(({ kind }) => kind),
    ]
  );
}

describe('masked passwords', () => {
  const firstItem = { name: 'one', password: mask };
  const secondItem = { name: 'two', password: mask };
  test.each<[string, JsonObject, JsonObject, JsonObject, unknown[]]>([
    [
      'a password that is still stored is preserved',
      { a: 1, p: mask },
      { a: 2, p: mask },
      {},
      [{ a: 1, p: mask }, 'masked-preserved'],
    ],
    ['a removed password is not sent', { a: 1, db: { p: mask } }, { a: 2 }, {}, [{ a: 1 }, 'masked-lost']],
    [
      'a value that replaced a password is preserved',
      { p: mask },
      { p: { secret: 's' } },
      {},
      [{ p: { secret: 's' } }, 'masked-lost'],
    ],
    [
      'a password that was removed later is not sent',
      { a: 1, p: mask },
      { a: 2, p: mask },
      { p: undefined },
      [{ a: 1 }, 'masked-lost'],
    ],
    ['an added password is removed', { a: 1 }, { a: 1, p: mask }, {}, [{ a: 1 }]],
    [
      'a list with a removed password is unchanged',
      { l: [firstItem, secondItem] },
      { l: [secondItem] },
      {},
      [{ l: [secondItem] }, 'masked-lost'],
    ],
    [
      'a list whose passwords are all stored is restored',
      { l: [firstItem, secondItem] },
      { l: [secondItem, firstItem] },
      {},
      [{ l: [firstItem, secondItem] }, 'masked-preserved'],
    ],
    ['a masked key is not sent', { m: { '<hidden-by-bridge:1>': 'x' } }, {}, {}, [{}, 'masked-lost']],
  ])('%s', (_, before, after, later, expected) => {
    const changedBody = buildBody({ ...after, generation: 2 });
    expect(
      computeUndoResult('gitlab', buildBody(before), changedBody, { gitlab: buildBody({ ...after, ...later }) }),
    ).toEqual(expected);
  });

  test('a password that the change cannot have set is not reported', () => {
    const before = buildBody({ a: 1, p: mask, generation: 1 });
    const saved = buildBody({ a: 2, p: mask, generation: 2 });
    const labeled = buildBody({ a: 1, p: mask, generation: 1, labels: { x: 'y' } });
    expect(computeUndoResult('gitlab', before, saved, { gitlab: saved }, true)).toEqual([{ a: 1, p: mask }]);
    expect(computeUndoResult('gitlab', before, labeled, { gitlab: labeled })).toEqual([{ a: 1, p: mask }]);
  });
});

test.each<[string, (tag: string) => JsonObject]>([
  ['all images', (tag) => ({ global: { gitlabVersion: tag } })],
  ['one image', (tag) => ({ gitlab: { webservice: { image: { tag } } } })],
])('W34 the chart value that selects %s is not restored', (_, buildValues) => {
  const buildSpec = (a: number, tag: string) => ({ a, chart: { values: buildValues(tag) } });
  const after = buildBody(buildSpec(2, 'v19.3.0'));
  expect(computeUndoResult('gitlab', buildBody(buildSpec(1, 'v19.2.0')), after, { gitlab: after })).toEqual([
    buildSpec(1, 'v19.3.0'),
    'version',
  ]);
});

describe('add-ons', () => {
  const siphon = buildBody({ queue: 'a', version: { version: '1.0.0' } });
  test('a deleted add-on is recreated without its data or its passwords', () => {
    expect(computeUndoResult('siphon', buildBody({ queue: 'a', p: mask }), undefined, {})).toEqual([
      { queue: 'a' },
      'data',
      'masked-lost',
    ]);
  });
  test('a created add-on is deleted', () => {
    expect(computeUndoResult('siphon', undefined, siphon, { siphon })).toEqual([undefined]);
  });
  test('the version of an add-on is not restored', () => {
    const newer = buildBody({ queue: 'b', version: { version: '2.0.0' } });
    expect(computeUndoResult('siphon', siphon, newer, { siphon: newer })).toEqual([
      { queue: 'a', version: { version: '2.0.0' } },
      'version',
    ]);
  });
  test('an object with the same name and another uid is not changed', () => {
    const other = { ...siphon, uid: 'u2' };
    expect(computeUndoResult('siphon', undefined, siphon, { siphon: other })).toBeUndefined();
    expect(computeUndoResult('siphon', siphon, undefined, { siphon: other })).toBeUndefined();
    expect(computeUndoResult('siphon', siphon, other, { siphon: other })).toBeUndefined();
  });
});

test.each<[string, string | undefined, JsonObject, JsonObject, boolean]>([
  ['to the running version', '10.2.0', {}, {}, true],
  ['to an available version', '10.3.0', {}, {}, true],
  ['to an older version', '10.1.0', {}, {}, false],
  ['to a channel', undefined, {}, {}, false],
  ['when no version is running', '10.2.0', { running: undefined }, {}, false],
  ['after a later version change', '10.2.0', { digest: 'later' }, {}, false],
  ['once an upgrade is requested', '10.2.0', {}, { health: { state: 'progressing', target: '10.3.0' } }, false],
  ['after a failed upgrade', '10.2.0', {}, { health: { state: 'failed', target: '10.3.0' } }, false],
  ['after a failed step', '10.2.0', {}, { health: { state: 'failed', target: '10.5.0', steps: [] } }, false],
  ['from a version that does not exist', '10.2.0', {}, { health: { state: 'failed', target: '19.4.1' } }, true],
  ['from a channel that has not been reconciled', '10.2.0', { follows: 'Latest' }, { reconciled: 'stale' }, false],
])('reverting %s', (_, requested, version, info, expected) => {
  const current = buildBody({}, { running: '10.2.0', upgrades: ['10.3.0'], digest: 'd', ...version }, info);
  expect(canRestoreVersion(buildBody({}, { requested }), buildBody({}, { digest: 'd' }), current)).toBe(expected);
});
