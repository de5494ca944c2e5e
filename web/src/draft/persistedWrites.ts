// Detects the writes of a save without a response where a dry run cannot: the part was edited again, admission mutated
// it, or a finalizer blocks its deletion.
import { partNames } from '../api/parts';
import { isOutage } from '../api/problem';
import { readStored } from '../api/resources';
import type { Body, PartResult, Stored } from '../api/types';
import { getAtPath, isEqual, listKeys, omitKeys } from '../json/value';
import { getAddress, getContents, type Draft } from './draft';
import type { Write } from './plan';

function isPersisted({ part, action, changes }: Write, body: Body, { base }: Draft, { bodies }: Stored): boolean {
  if (action !== 'create' && body.uid !== base[part]?.uid) return false;
  // The write of an add-on includes the instance's link to it.
  if (action === 'delete') return body.info.deletingSince !== undefined && bodies.gitlab?.[`${part}Ref`] !== body.name;
  if (body.info.deletingSince) return false;
  if (body.info.notices.some(({ code }) => code === 'disconnected')) return false;
  const contents = getContents(bodies);
  return changes.every(({ path, after }) => isEqual(getAtPath(contents, path), after));
}

/** Returns a result for each of `writes` whose changes are all stored in the cluster. Throws during an outage. */
export async function findPersistedWrites(inFlightDraft: Draft, writes: Write[]): Promise<PartResult[]> {
  if (writes.length === 0) return [];
  const stored = await readStored(getAddress(inFlightDraft)).catch((error: unknown): Stored => {
    if (isOutage(error)) throw error;
    return { bodies: {}, unavailable: {} };
  });
  return writes.flatMap((write): PartResult[] => {
    const { part, action } = write;
    const body = stored.bodies[part];
    if (!body || !isPersisted(write, body, inFlightDraft, stored)) return [];
    const result = { kind: partNames[part].kind, name: body.name ?? '', action, warnings: [] };
    if (action === 'delete') return [{ ...result, state: 'deleting' }];
    // `item` is the part as this save wrote it, so that later edits are neither attributed to the user nor undone with
    // it. It has the base's generation, so the next save merges those edits first.
    const envelope = omitKeys(body, listKeys(getContents(stored.bodies)[part]));
    const generation = inFlightDraft.base[part]?.generation ?? 1;
    return [{ ...result, state: 'done', item: { ...envelope, ...inFlightDraft.edits[part], generation } as Body }];
  });
}
