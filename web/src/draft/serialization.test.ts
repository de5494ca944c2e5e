import { describe, expect, test } from 'vitest';
import { parseJson } from '../json/text';
import { getYamlErrors } from './fieldErrors';
// The sessionStorage of a tab, written by the code of each commit with every optional key of its draft set.
import storageAt0fc1762 from './fixtures/0fc1762.json';
import storageAt915b6d5 from './fixtures/915b6d5.json';
import { planWrites } from './plan';
import { parseDraftJson, serializeDraft } from './serialization';

const storageKey = 'bridge.draft.c0ffee./instances/team/gl/edit';
const address = { namespace: 'team', name: 'gl' };
const values = { id: 9007199254740993n };
const content = { labels: { tier: 'a' }, domain: 'a.io', chart: { values } };
const siphon = { queue: { url: 'nats://a' } };
const orbit = { graph: { host: 'ch' } };
const base = {
  gitlab: { ...address, uid: 'u1', generation: 3, labelsVersion: 'v1', ...content },
  siphon: { name: 'gl-siphon', uid: 'u2', generation: 1, ...siphon },
  orbit: { name: 'gl-orbit', uid: 'u3', generation: 1, ...orbit },
};
const snapshot = { ...address, base, edits: { gitlab: { ...content, domain: 'b.io' } }, unfinished: 'orbit' };
const parsedInput = { text: 'id: 9007199254740993', state: 'parsed', value: [values], notes: ['A note.'] };

const draftAt915b6d5 = {
  ...snapshot,
  disabledValues: { siphon, orbit },
  yamlInputs: {
    '/gitlab/chart/values': parsedInput,
    '/gitlab/extra': { text: 'a: [', state: 'invalid', error: 'line 1: bad' },
    '': { text: 'kind: GitLabCore', state: 'pending' },
  },
};

const draftAt0fc1762 = {
  ...draftAt915b6d5,
  yamlInputs: {
    ...draftAt915b6d5.yamlInputs,
    '/gitlab/chart/values': { ...parsedInput, warnings: [{ line: 1, message: 'A warning.' }] },
  },
  dependents: ['orbit'],
  inFlight: snapshot,
  saved: [{ kind: 'GitLabCore', name: 'gl', action: 'replace', state: 'done', warnings: [] }],
  copied: { source: '3f2a', notes: ['The hostname is not copied.'] },
};

describe.each([
  { commit: '915b6d5', text: storageAt915b6d5[storageKey], expected: draftAt915b6d5 },
  { commit: '0fc1762', text: storageAt0fc1762[storageKey], expected: draftAt0fc1762 },
])('a draft stored by commit $commit', ({ text, expected }) => {
  test('is parsed with every field', () => {
    expect(parseDraftJson(text)).toEqual(expected);
  });

  test('has its planned writes and its YAML error', () => {
    const draft = parseDraftJson(text);
    const writes = planWrites(draft).map(({ action, part }) => `${action} ${part}`);
    expect(writes).toEqual(['replace gitlab', 'delete siphon', 'delete orbit']);
    expect(getYamlErrors(draft)).toEqual([{ path: ['gitlab', 'extra'], message: 'line 1: bad' }]);
  });

  test('is serialized with the same keys and values', () => {
    expect(parseJson(serializeDraft(parseDraftJson(text)))).toStrictEqual(parseJson(text));
  });
});
