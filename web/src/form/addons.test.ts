import { expect, test } from 'vitest';
import type { Schemas } from '../api/schema';
import { createDraft, setField, type Draft } from '../draft/draft';
import { disableAddon, enableAddon } from './addons';

const address = { namespace: 'team', name: 'gl' };
const schemas: Schemas = { gitlab: {}, siphon: { properties: { source: { properties: { host: {} } } } }, orbit: {} };
const fullDraft = createDraft(address, { gitlab: {}, siphon: { queue: { url: 'nats://a' } }, orbit: { tls: {} } });

test('enabling Orbit enables Siphon, and disabling Siphon disables Orbit', () => {
  expect(Object.keys(enableAddon(createDraft(address), 'orbit', schemas).edits)).toEqual(['gitlab', 'siphon', 'orbit']);
  expect(Object.keys(disableAddon(fullDraft, 'siphon').edits)).toEqual(['gitlab']);
});

test('a new add-on is prefilled only with fields that are served', () => {
  const gitlab = { postgresql: { host: 'pg' }, clickhouse: { url: 'http://ch:8123' } };
  const { edits } = enableAddon(createDraft(address, { gitlab }), 'siphon', schemas);
  expect(edits.siphon).toStrictEqual({ source: { host: 'pg' } });
});

test('disabling and enabling an add-on preserves its edits', () => {
  const draft = setField(fullDraft, ['siphon', 'queue', 'url'], 'nats://b');
  expect(enableAddon(disableAddon(draft, 'siphon'), 'orbit', schemas).edits).toEqual(draft.edits);
  expect(enableAddon(disableAddon(draft, 'siphon'), 'siphon', schemas).edits).toEqual(draft.edits);
});

test('an Orbit that the user disabled is not enabled again with Siphon', () => {
  const toggleSiphon = (draft: Draft) => enableAddon(disableAddon(draft, 'siphon'), 'siphon', schemas);
  expect(Object.keys(toggleSiphon(disableAddon(toggleSiphon(fullDraft), 'orbit')).edits)).toEqual(['gitlab', 'siphon']);
});
