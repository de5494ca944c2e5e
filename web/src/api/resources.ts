// Reads and writes of instances and add-ons.
import type { JsonObject } from '../json/value';
import { castRequestBody, parseLosslessResponse } from './bodies';
import { client } from './client';
import type { paths } from './generated';
import { partByKind, partNames, parts } from './parts';
import { hasCause } from './problem';
import type { Address, Body, Part, PartResult, Stored, Upgrade } from './types';

const routes = {
  gitlab: '/api/v1/namespaces/{namespace}/gitlabs/{name}',
  siphon: '/api/v1/namespaces/{namespace}/gitlabs/{name}/siphon',
  orbit: '/api/v1/namespaces/{namespace}/gitlabs/{name}/orbit',
} as const satisfies Record<Part, keyof paths>;

export function readPart(part: Part, path: Address): Promise<Body> {
  return parseLosslessResponse(client.GET(routes[part], { params: { path }, parseAs: 'text' }));
}

export function replacePart(part: Part, path: Address, body: JsonObject): Promise<Body> {
  return parseLosslessResponse(
    client.PUT(routes[part], { params: { path }, body: castRequestBody(body), parseAs: 'text' }),
  );
}

export function upgradeInstance(path: Address, body: Upgrade): Promise<Body> {
  return parseLosslessResponse(client.POST(`${routes.gitlab}/upgrade`, { params: { path }, body, parseAs: 'text' }));
}

/** Saves an instance and its add-ons. The server orders the writes, and skips unchanged parts. */
export function applyDraft(
  namespace: string,
  body: JsonObject,
  query: { createNamespace?: boolean; dryRun?: boolean },
) {
  const options = { params: { path: { namespace }, query }, body: castRequestBody(body), parseAs: 'text' } as const;
  return parseLosslessResponse<{ parts: PartResult[] }>(client.POST('/api/v1/namespaces/{namespace}/apply', options));
}

/**
 * Deletes the instance if its UID equals `query.uid` (U6), and returns the parts that still have finalizers. A 404
 * counts as success.
 */
export async function deleteInstance(path: Address, query: { uid?: string; withAddons: boolean }): Promise<Part[]> {
  try {
    const response = (await client.DELETE(routes.gitlab, { params: { path, query } })).data;
    if (response) return response.parts.filter(({ state }) => state === 'deleting').map(({ kind }) => partByKind[kind]);
  } catch (error) {
    if (!hasCause(error, 'not-found')) throw error;
  }
  // Without withAddons, the response does not report whether the instance still exists.
  const remainingInstance = query.withAddons ? undefined : await readPart('gitlab', path).catch(() => undefined);
  return remainingInstance?.info.deletingSince ? ['gitlab'] : [];
}

/** Reads an instance and its add-ons, apart from those known to be `absent`. */
export async function readStored(address: Address, absent: Part[] = []): Promise<Stored> {
  const stored: Stored = { bodies: {}, unavailable: {} };
  const readIntoStored = async (part: Part) => {
    try {
      stored.bodies[part] = await readPart(part, address);
    } catch (error) {
      const { title } = partNames[part];
      if (hasCause(error, 'not-found', 'namespace-not-found')) return;
      if (part === 'gitlab') throw error;
      if (!hasCause(error, 'forbidden', 'not-served')) throw error;
      stored.unavailable[part] = hasCause(error, 'forbidden')
        ? `You may not read ${title}s in this namespace.`
        : `This cluster has no CRD for ${title}.`;
    }
  };
  await Promise.all(parts.filter((part) => !absent.includes(part)).map(readIntoStored));
  return stored;
}
