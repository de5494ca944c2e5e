import { beforeEach, describe, expect, test, vi } from 'vitest';
import type { Body, Part } from '../api/types';
import { getStringAtPath, type JsonObject } from '../json/value';
import { createEditDetector, type Edit } from './edits';
import { changeHistory, recordObservedEdit, recordOwnSave } from './history';

const address = { namespace: 'team', name: 'gl' };
const buildBody = (v: string, overrides: JsonObject = {}) =>
  ({ ...address, uid: 'u', v, ...overrides }) as unknown as Body;
const buildEdit = (before?: string, after?: string, part: Part = 'gitlab'): Edit => ({
  ...{ ...address, part },
  before: before === undefined ? undefined : buildBody(before),
  after: after === undefined ? undefined : buildBody(after),
});
const formatEdit = ({ before, after }: Edit) =>
  `${getStringAtPath(before, 'v') ?? ''}>${getStringAtPath(after, 'v') ?? ''}`;

describe('the edit detector', () => {
  test('finds edits of the spec and labels, and none in the status or a link', () => {
    const { recordSnapshot, recordChange } = createEditDetector();
    expect(recordSnapshot('gitlab', [buildBody('a')], 1)).toEqual([]);
    expect(recordChange('gitlab', buildBody('a', { status: { x: 1 }, orbitRef: 'o', generation: 2 }), 1)).toEqual([]);
    expect(recordChange('gitlab', buildBody('a', { labels: { x: 'y' } }), 1)).toHaveLength(1);
    expect(recordSnapshot('gitlab', [buildBody('b')], 1).map(formatEdit)).toEqual(['a>b']);
  });

  test('evicts the least recently updated object at capacity, and does not report it as created', () => {
    const { recordChange } = createEditDetector(25);
    for (const name of ['x', 'y', 'z']) recordChange('gitlab', buildBody('a', { name }), 10);
    expect(recordChange('gitlab', buildBody('b', { name: 'z' }), 10).map(formatEdit)).toEqual(['a>b']);
    expect(recordChange('gitlab', buildBody('b', { name: 'x' }), 10)).toEqual([]);
  });
});

describe('the change history', () => {
  beforeEach(() => {
    vi.useFakeTimers();
    changeHistory.set([]);
  });
  const createSaveStep =
    (...edits: Edit[]) =>
    () =>
      recordOwnSave(address, edits);
  const createObserveStep = (buildEdit: Edit) => () => recordObservedEdit(buildEdit);
  const advanceClock = () => void vi.advanceTimersByTime(5000);
  const [editAToB, added] = [buildEdit('a', 'b'), buildEdit(undefined, 's', 'siphon')];

  test.each<[string, (() => void)[], string[]]>([
    [
      'the stream reports an own save after its response',
      [createSaveStep(editAToB), createObserveStep(editAToB)],
      ['own a>b'],
    ],
    [
      'the stream reports an own save before its response',
      [createObserveStep(editAToB), createObserveStep(added), createSaveStep(editAToB, added)],
      ['own a>b >s'],
    ],
    [
      'the stream reports an own save and a later edit as one',
      [createSaveStep(editAToB), createObserveStep(buildEdit('a', 'c'))],
      ['seen b>c', 'own a>b'],
    ],
    [
      'a save that restores the content of an older change',
      [
        createObserveStep(editAToB),
        createObserveStep(buildEdit('b', 'c')),
        createSaveStep(buildEdit('c', 'b')),
        createObserveStep(buildEdit('c', 'b')),
      ],
      ['own c>b', 'seen b>c', 'seen a>b'],
    ],
    [
      'edits of two parts within the grouping window',
      [createObserveStep(editAToB), createObserveStep(added)],
      ['seen a>b >s'],
    ],
    [
      'edits of two parts outside the grouping window',
      [createObserveStep(editAToB), advanceClock, createObserveStep(added)],
      ['seen >s', 'seen a>b'],
    ],
    [
      'two edits of one part',
      [createObserveStep(editAToB), createObserveStep(buildEdit('b', 'a'))],
      ['seen b>a', 'seen a>b'],
    ],
    ['a save that wrote nothing', [createSaveStep(buildEdit('a', 'a'))], []],
    ['a deleted instance', [createSaveStep(editAToB), createObserveStep(buildEdit('b'))], ['seen b>']],
  ])('%s', (_, steps, expected) => {
    for (const step of steps) step();
    expect(
      changeHistory.get().map(({ own, edits }) => [own ? 'own' : 'seen', ...edits.map(formatEdit)].join(' ')),
    ).toEqual(expected);
  });

  test('retains 10 changes per instance, and 200 in total', () => {
    for (let i = 0; i < 30; i++) recordObservedEdit(buildEdit(String(i), String(i + 1)));
    expect(changeHistory.get()).toHaveLength(10);
    for (let i = 0; i < 300; i++) recordObservedEdit({ ...editAToB, name: `gl-${i}` });
    expect(changeHistory.get()).toHaveLength(200);
  });
});
