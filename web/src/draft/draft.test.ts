import { describe, expect, test } from 'vitest';
import type { Body, ByPart } from '../api/types';
import { omitKeys } from '../json/value';
import { createDraft, getContents, isDirty, setField, type Draft } from './draft';
import { applyParsedYaml, toManifests } from './manifest';
import { buildRequestBody, planWrites } from './plan';
import { rebaseDraft } from './rebase';

const address = { namespace: 'team', name: 'gl' };
const gitlab: Body = {
  ...address,
  uid: 'u1',
  generation: 3,
  labelsVersion: 'v',
  labels: { tier: 'a' },
  domain: 'a.io',
  status: { phase: 'Running' },
};
const siphon: Body = { name: 'gl-siphon', uid: 'u2', generation: 1, gitlabRef: 'gl', queue: { url: 'nats://a' } };
const orbit: Body = { name: 'gl-orbit', uid: 'u3', generation: 1, gitlabRef: 'gl', siphonRef: 'gl-siphon' };

const buildStored = (bodies: ByPart<Body>, unavailable = {}) => ({ bodies, unavailable });
const listPlannedWrites = (draft: Draft) => planWrites(draft).map(({ action, part }) => `${action} ${part}`);
const fullDraft = createDraft(address, { gitlab, siphon, orbit });
const editedDraft = setField(fullDraft, ['gitlab', 'domain'], 'b.io');

const buildRemovalDraft = (...addons: string[]): Draft => ({ ...fullDraft, edits: omitKeys(fullDraft.edits, addons) });

test('a draft holds the spec and labels, and none of the fields that Bridge adds to that kind', () => {
  const info = { reconciled: 'current', notices: [] } as Body['info'];
  expect(getContents({ gitlab: { ...gitlab, info, orbitRef: 'o', siphonRef: 'a spec field' }, orbit })).toStrictEqual({
    gitlab: { labels: { tier: 'a' }, domain: 'a.io', siphonRef: 'a spec field' },
    orbit: {},
  });
});

describe('the plan', () => {
  test('is empty for an unchanged draft, and otherwise has only the changed part', () => {
    expect([isDirty(fullDraft), listPlannedWrites(fullDraft)]).toEqual([false, []]);
    expect([isDirty(editedDraft), listPlannedWrites(editedDraft)]).toEqual([true, ['replace gitlab']]);
    expect(Object.keys(buildRequestBody(editedDraft))).toEqual(['gitlab']);
  });

  test('deletes an add-on with its uid and generation as preconditions', () => {
    expect(omitKeys(buildRequestBody(buildRemovalDraft('orbit')), ['gitlab'])).toStrictEqual({
      orbit: null,
      uids: { orbit: 'u3' },
      preconditions: { orbit: { generation: 1 } },
    });
  });

  test('repeats the write of an unfinished part', () => {
    expect(listPlannedWrites({ ...fullDraft, unfinished: 'orbit' })).toEqual(['replace orbit']);
  });

  test('sends preconditions with a replace, and empty labels when the last label is removed', () => {
    expect(buildRequestBody(setField(fullDraft, ['gitlab', 'labels', 'tier'], undefined)).gitlab).toStrictEqual({
      ...{ name: 'gl', uid: 'u1', generation: 3, labelsVersion: 'v' },
      ...{ labels: {}, domain: 'a.io' },
    });
  });
});

describe('rebasing', () => {
  test('adopts a new generation, link and status without reporting a change', () => {
    const result = rebaseDraft(
      editedDraft,
      buildStored({ gitlab: { ...gitlab, generation: 4, orbitRef: 'o', status: {} }, siphon, orbit }),
    );
    expect(result).toMatchObject({ incoming: [], conflicts: [], replaced: [] });
    expect(buildRequestBody(result.draft).gitlab).toMatchObject({ generation: 4, domain: 'b.io' });
  });

  test('preserves an add-on that was created remotely', () => {
    expect(
      listPlannedWrites(rebaseDraft(createDraft(address, { gitlab }), buildStored({ gitlab, siphon })).draft),
    ).toEqual([]);
  });

  test('reports a conflict for deleting an add-on that was changed remotely', () => {
    const { conflicts } = rebaseDraft(
      buildRemovalDraft('orbit'),
      buildStored({ gitlab, siphon, orbit: { ...orbit, tls: {} } }),
    );
    expect(conflicts.map(({ path }) => path)).toEqual([['orbit']]);
  });

  test('does not treat an unreadable add-on as deleted', () => {
    expect(rebaseDraft(fullDraft, buildStored({ gitlab, orbit }, { siphon: 'forbidden' }))).toMatchObject({
      incoming: [],
      replaced: [],
    });
  });

  test('creates a deleted instance again', () => {
    const { draft, replaced } = rebaseDraft(editedDraft, buildStored({ siphon, orbit }));
    expect([listPlannedWrites(draft), replaced]).toEqual([['create gitlab'], ['gitlab']]);
    expect(draft.edits.gitlab).toEqual(editedDraft.edits.gitlab);
  });
});

describe('the YAML view', () => {
  test('shows each part as a manifest', () => {
    expect(toManifests(buildRemovalDraft('orbit'))).toMatchObject([
      { kind: 'GitLabCore', metadata: { ...address, labels: { tier: 'a' } }, spec: { domain: 'a.io' } },
      { kind: 'Siphon', spec: { queue: { url: 'nats://a' } } },
    ]);
  });

  test('applies a values file as chart values, and preserves the other fields', () => {
    const { draft } = applyParsedYaml(fullDraft, { parts: {}, values: { global: { a: 1 } }, notes: [] });
    expect(draft.edits).toEqual({
      ...fullDraft.edits,
      gitlab: { ...fullDraft.edits.gitlab, chart: { values: { global: { a: 1 } } } },
    });
  });

  test('sets the name of a new instance', () => {
    const { draft } = applyParsedYaml(createDraft(address), { name: 'other', parts: { gitlab: {} }, notes: [] });
    expect(draft).toMatchObject({ namespace: 'team', name: 'other' });
  });

  test('neither renames an instance nor deletes an add-on that the YAML omits', () => {
    const { draft, notes } = applyParsedYaml(fullDraft, {
      name: 'other',
      parts: { gitlab: { domain: 'c.io' } },
      notes: [],
    });
    expect([draft.name, listPlannedWrites(draft), notes.length]).toEqual(['gl', ['replace gitlab'], 3]);
  });
});
