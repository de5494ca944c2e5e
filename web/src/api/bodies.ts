import { parseJson } from '../json/text';
import type { Json } from '../json/value';

/** Returns the body of a response. The client throws on failure, so `data` is always set. */
export async function unwrapData<T>(request: Promise<{ data?: T }>): Promise<T> {
  return (await request).data as T;
}

/** Parses a response that contains specs. It is fetched as text, so that 64-bit integers keep their precision. */
export async function parseLosslessResponse<T>(request: Promise<{ data?: string }>): Promise<T> {
  return parseJson(await unwrapData(request)) as T;
}

/** Skips the type check: the types describe the built-in schemas, and the server validates against the cluster's. */
export function castRequestBody(body: Json): never {
  return body as never;
}
