import { beforeEach, expect, test, vi } from 'vitest';
import { pinCluster } from '../api/client';
import { isDirty, type Draft } from './draft';
import { getYamlErrors } from './fieldErrors';
import { buildRequestBody } from './plan';
import { deleteDraft, isMemoryOnly, storeDraft, loadDraft, listDraftRoutes } from './storage';
// The sessionStorage of a tab, as the first release wrote it.
import firstRelease from './storage.test.json';

const editRoute = '/instances/team/gl/edit';

beforeEach(() => {
  pinCluster('c0ffee');
  const items: Record<string, string> = { ...firstRelease };
  const methods = {
    getItem: (key: string) => items[key],
    setItem: (key: string, value: string) => (items[key] = value),
    removeItem: (key: string) => Reflect.deleteProperty(items, key),
  };
  vi.stubGlobal('sessionStorage', Object.setPrototypeOf(items, methods));
});

test('the first release’s drafts are listed', () => {
  expect(listDraftRoutes()).toEqual([editRoute, '/new']);
});

test('a stored edit preserves the changes, large integers, invalid YAML and the unfinished Orbit', () => {
  const draft = loadDraft(editRoute) as Draft;
  expect(buildRequestBody(draft)).toStrictEqual({
    gitlab: {
      ...{ name: 'gl', uid: 'u1', generation: 3, labelsVersion: 'v1', labels: { tier: 'a' } },
      ...{ domain: 'b.io', chart: { values: { id: 9007199254740993n } } },
    },
    orbit: { name: 'gl-orbit', uid: 'u3', generation: 1, graph: { host: 'ch' } },
  });
  expect(draft.yamlInputs['/gitlab/chart/values']?.text).toBe('id: [');
  expect(getYamlErrors(draft)).toEqual([{ path: ['gitlab', 'chart', 'values'], message: 'line 1: bad' }]);
});

test('a stored new instance preserves its name and its disabled add-on', () => {
  const draft = loadDraft('/new') as Draft;
  expect(isDirty(draft)).toBe(true);
  expect(buildRequestBody(draft)).toStrictEqual({ gitlab: { name: 'fresh', domain: 'c.io' } });
  expect(draft.disabledValues.siphon).toEqual({ queue: { url: 'nats://b' } });
});

test.each([editRoute, '/new'])('%s is the same after it is stored again', (route) => {
  const draft = loadDraft(route) as Draft;
  storeDraft(route, draft);
  expect(loadDraft(route)).toStrictEqual(draft);
});

test('W37 a write over the quota keeps the stored version, and the latest one in memory', () => {
  const stored = loadDraft('/new') as Draft;
  const storedText = sessionStorage.getItem('bridge.draft.c0ffee./new');
  const setItem = vi.spyOn(Object.getPrototypeOf(sessionStorage) as Storage, 'setItem').mockImplementation(() => {
    throw new DOMException('The quota is exceeded', 'QuotaExceededError');
  });
  const latest = { ...stored, name: 'latest' };
  for (const route of ['/new', '/other']) storeDraft(route, latest);
  expect(sessionStorage.getItem('bridge.draft.c0ffee./new')).toBe(storedText);
  expect([loadDraft('/new'), isMemoryOnly('/new')]).toEqual([latest, true]);
  expect(listDraftRoutes()).toEqual([editRoute, '/new', '/other']);

  setItem.mockRestore();
  deleteDraft('/other');
  storeDraft('/new', latest);
  expect([listDraftRoutes(), isMemoryOnly('/new')]).toEqual([[editRoute, '/new'], false]);
});
