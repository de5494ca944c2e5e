// The only module that calls fetch. It runs in each tab and in the stream worker.
import createClient from 'openapi-fetch';
import { parseJson, toJson } from '../json/text';
import type { paths } from './generated';
import { offlineProblem, Problem, type ProblemDetails } from './problem';

const clusterHeader = 'Bridge-Cluster';
let clusterDigest = '';
let problemListener: (problem: Problem) => void = () => undefined;

/** Returns the digest of the cluster that sent this tab's first response, or '' before that response (L7). */
export function getPinnedCluster(): string {
  return clusterDigest;
}

export function pinCluster(digest: string): void {
  clusterDigest ||= digest;
}

export function onProblem(listener: (problem: Problem) => void): void {
  problemListener = listener;
}

async function sendRequest(request: Request): Promise<Response> {
  if (clusterDigest) request.headers.set(clusterHeader, clusterDigest);
  const response = await globalThis.fetch(request).catch((error: unknown) => {
    if (request.signal.aborted) throw error;
    return throwProblem(offlineProblem);
  });
  pinCluster(response.headers.get(clusterHeader) ?? '');
  if (response.ok) return response;

  const isProblem = response.headers.get('Content-Type')?.includes('problem+json');
  if (!isProblem) return throwProblem({ type: 'unknown', status: response.status });
  return throwProblem(parseJson(await response.text()) as ProblemDetails);
}

function throwProblem(details: ProblemDetails): never {
  const problem = new Problem(details);
  problemListener(problem);
  throw problem;
}

/** The typed API client. It throws a Problem for a non-2xx response. */
export const client = createClient<paths>({ fetch: sendRequest, bodySerializer: (body) => toJson(body) });

export async function fetchDocument(): Promise<string> {
  const response = await sendRequest(new Request('/openapi.json', { cache: 'no-cache' }));
  return response.text();
}
