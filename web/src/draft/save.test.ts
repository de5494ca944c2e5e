import { beforeEach, describe, expect, test, vi } from 'vitest';
import { findFinalizingPart } from '../api/finalizers';
import { partNames, parts } from '../api/parts';
import { offlineProblem, Problem } from '../api/problem';
import { applyDraft, readStored } from '../api/resources';
import type { Action, Body, ByPart, Part, PartResult } from '../api/types';
import { describeResults } from '../model/results';
import { createStore } from '../store';
import { createDraft, setField, type Draft } from './draft';
import { buildRequestBody, planWrites } from './plan';
import { confirmInFlightSave, saveDraft } from './save';

vi.mock('../api/resources');
beforeEach(() => {
  vi.resetAllMocks();
  vi.mocked(readStored).mockResolvedValue({ bodies: {}, unavailable: {} });
});

const address = { namespace: 'team', name: 'gl' };
const gitlab: Body = { ...address, uid: 'u1', generation: 3, domain: 'a.io' };
const siphon: Body = { name: 'gl-siphon', uid: 'u2', generation: 1 };
const orbit: Body = { name: 'gl-orbit', uid: 'u3', generation: 1 };
const bodies = { gitlab, siphon, orbit };

const creationDraft: Draft = { ...createDraft(address), edits: { gitlab: { domain: 'a.io' }, siphon: {}, orbit: {} } };
const removalDraft: Draft = { ...createDraft(address, bodies), edits: { gitlab: { domain: 'a.io' } } };
const editDraft = setField(createDraft(address, { gitlab }), ['gitlab', 'domain'], 'b.io');

/** Parses results from lines such as "create gitlab done". */
function parseResults(...lines: string[]): PartResult[] {
  return lines.map((line) => {
    const [action, part, state] = line.split(' ') as [Action, Part, PartResult['state']];
    const item = action !== 'delete' && (state === 'done' || state === 'unchanged') ? bodies[part] : undefined;
    return { kind: partNames[part].kind, name: bodies[part].name ?? '', action, state, warnings: [], item };
  });
}
const buildProblem = (type: string, parts: PartResult[] = []) =>
  new Problem({ type: `urn:bridge:${type}`, status: 409, parts });
const listPlannedWrites = (draft: Draft) => planWrites(draft).map(({ action, part }) => `${action} ${part}`);

describe('a save', () => {
  test.each([
    {
      name: 'of all parts',
      draft: creationDraft,
      response: parseResults('create gitlab done', 'create siphon done', 'create orbit done'),
      expectedMessage: 'Instance created. Siphon created. Orbit created.',
    },
    {
      name: 'that an earlier request already wrote',
      draft: editDraft,
      response: parseResults('replace gitlab unchanged'),
      expectedMessage: 'Instance saved.',
    },
    {
      name: 'with a part that has pending finalizers',
      draft: removalDraft,
      response: parseResults('replace gitlab unchanged', 'delete orbit done', 'delete siphon deleting'),
      expectedMessage: 'Orbit removed. Siphon being deleted.',
    },
  ])('$name is one request, and reports each result', async ({ draft, response, expectedMessage }) => {
    vi.mocked(applyDraft).mockResolvedValue({ parts: response });
    const store = createStore(draft);
    await saveDraft(store, false);
    expect(applyDraft).toHaveBeenCalledTimes(1);
    expect(describeResults(store.get().saved ?? [])).toBe(expectedMessage);
  });

  test.each([
    {
      name: 'a rejection that wrote nothing',
      draft: creationDraft,
      error: buildProblem(
        'invalid',
        parseResults('create gitlab untouched', 'create siphon failed', 'create orbit untouched'),
      ),
      remainingWrites: ['create gitlab', 'create siphon', 'create orbit'],
    },
    {
      name: 'a write that failed after another',
      draft: creationDraft,
      error: buildProblem(
        'partly-done',
        parseResults('create gitlab done', 'create siphon failed', 'create orbit untouched'),
      ),
      remainingWrites: ['create siphon', 'create orbit'],
    },
    {
      name: 'a finalizer',
      draft: removalDraft,
      error: buildProblem('partly-done', parseResults('delete orbit deleting', 'delete siphon untouched')),
      remainingWrites: ['delete siphon', 'delete orbit'],
      finalizing: 'gl-orbit',
    },
    {
      name: 'an existing name',
      draft: creationDraft,
      error: buildProblem('already-exists'),
      remainingWrites: ['create gitlab', 'create siphon', 'create orbit'],
    },
  ])(
    'that is interrupted by $name leaves the remaining writes in the draft',
    async ({ draft, error, remainingWrites, finalizing }) => {
      vi.mocked(applyDraft).mockRejectedValue(error);
      const store = createStore(draft);
      await expect(saveDraft(store, false)).rejects.toBe(error);
      expect([listPlannedWrites(store.get()), findFinalizingPart(error)?.name]).toEqual([remainingWrites, finalizing]);
      expect(applyDraft).toHaveBeenCalledTimes(1);
    },
  );

  test.each([
    { name: 'a link', current: { ...gitlab, generation: 4, orbitRef: 'o' }, generations: [3, 4] },
    { name: 'a spec field', current: { ...gitlab, generation: 4, edition: 'ce' }, generations: [3] },
    { name: 'the uid', current: { ...gitlab, uid: 'other' }, generations: [3] },
  ])('after a conflict over $name sends the generations $generations', async ({ current, generations }) => {
    vi.mocked(applyDraft).mockRejectedValue(buildProblem('conflict'));
    vi.mocked(readStored).mockResolvedValue({ bodies: { gitlab: current }, unavailable: {} });
    await expect(saveDraft(createStore(editDraft), false)).rejects.toMatchObject({ cause: 'conflict' });
    expect(vi.mocked(applyDraft).mock.calls.map(([, body]) => (body.gitlab as Body).generation)).toEqual(generations);
  });
});

describe('after a lost response', () => {
  async function saveWithLostResponse(draft: Draft) {
    const store = createStore(draft);
    vi.mocked(applyDraft).mockRejectedValueOnce(new Problem(offlineProblem));
    await expect(saveDraft(store, false)).rejects.toMatchObject({ cause: 'offline' });
    return store;
  }

  test.each([
    { states: ['unchanged', 'unchanged', 'unchanged'], remainingWrites: [] },
    { states: ['unchanged', 'done', 'done'], remainingWrites: ['create siphon', 'create orbit'] },
    { states: ['done', 'done', 'done'], remainingWrites: ['create gitlab', 'create siphon', 'create orbit'] },
  ])('a dry run that returns $states leaves $remainingWrites', async ({ states, remainingWrites }) => {
    const store = await saveWithLostResponse(creationDraft);
    vi.mocked(applyDraft).mockResolvedValue({
      parts: parseResults(...parts.map((part, i) => `create ${part} ${states[i] ?? ''}`)),
    });
    await confirmInFlightSave(store);
    const [saveCall, dryRunCall] = vi.mocked(applyDraft).mock.calls;
    expect(dryRunCall).toEqual(['team', saveCall?.[1], { dryRun: true }]);
    expect([listPlannedWrites(store.get()), store.get().inFlight]).toEqual([remainingWrites, undefined]);
  });

  test('later edits are preserved on top of the saved parts', async () => {
    const store = await saveWithLostResponse(creationDraft);
    store.update((draft) => setField(draft, ['gitlab', 'domain'], 'later.io'));
    vi.mocked(applyDraft).mockResolvedValue({ parts: parseResults('create gitlab unchanged') });
    await confirmInFlightSave(store);
    expect(buildRequestBody(store.get()).gitlab).toMatchObject({ uid: 'u1', domain: 'later.io' });
  });

  const buildInfo = (fields: object = {}) => ({ notices: [], ...fields }) as unknown as Body['info'];
  const disconnected = buildInfo({ notices: [{ code: 'disconnected' }] });
  const finalizing = { ...orbit, info: buildInfo({ deletingSince: '2027-01-01T00:00:00Z' }) };
  const addingOrbit: Draft = { ...createDraft(address, { gitlab }), edits: { gitlab: { domain: 'a.io' }, orbit: {} } };
  const removingOrbit: Draft = { ...createDraft(address, { gitlab, orbit }), edits: { gitlab: { domain: 'a.io' } } };
  const edited = { ...gitlab, generation: 5, domain: 'b.io', edition: 'ce', info: buildInfo() };
  test.each<[string, Draft, ByPart<Body>, string]>([
    ['an edit followed by an edit of another field', editDraft, { gitlab: edited }, 'Instance saved.'],
    ['an overwritten edit', editDraft, { gitlab: { ...edited, domain: 'c.io' } }, ''],
    ['another object with the same values', editDraft, { gitlab: { ...edited, uid: 'other' } }, ''],
    ['a connected Orbit', addingOrbit, { orbit: { ...orbit, info: buildInfo() } }, 'Orbit created.'],
    ['an Orbit without its link', addingOrbit, { orbit: { ...orbit, info: disconnected } }, ''],
    ['a terminating add-on', removingOrbit, { gitlab, orbit: finalizing }, 'Orbit being deleted.'],
    [
      'a terminating add-on that is still linked',
      removingOrbit,
      { gitlab: { ...gitlab, orbitRef: 'gl-orbit' }, orbit: finalizing },
      '',
    ],
  ])('if the dry run is inconclusive, a read resolves %s', async (_, draft, stored, expected) => {
    const store = await saveWithLostResponse(draft);
    vi.mocked(applyDraft).mockRejectedValue(buildProblem('conflict'));
    vi.mocked(readStored).mockResolvedValue({ bodies: stored, unavailable: {} });
    await confirmInFlightSave(store);
    expect(describeResults(store.get().saved ?? [])).toBe(expected);
  });

  test('an outage leaves the save in flight', async () => {
    const store = await saveWithLostResponse(editDraft);
    vi.mocked(applyDraft).mockRejectedValue(new Problem(offlineProblem));
    await expect(confirmInFlightSave(store)).rejects.toMatchObject({ cause: 'offline' });
    expect(store.get().inFlight).toBeDefined();
  });
});
