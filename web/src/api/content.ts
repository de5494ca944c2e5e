import { isEmpty, omitKeys, type JsonObject } from '../json/value';
import { partNames } from './parts';
import type { Part } from './types';

/** The fields that Bridge adds to a spec, by schema name. vite.config.ts reads them from the OpenAPI document. */
declare const ENVELOPE_FIELDS: Record<(typeof partNames)[Part]['schema'], string[]>;

/** Returns the editable fields of `body`: its spec and non-empty labels. */
export function getContent(body: JsonObject, part: Part): JsonObject {
  const spec = omitKeys(body, ENVELOPE_FIELDS[partNames[part].schema]);
  return isEmpty(body.labels) ? spec : { labels: body.labels, ...spec };
}
