import { partByKind } from './parts';
import { hasCause, toProblem } from './problem';
import { readPart } from './resources';
import type { Address, PartResult } from './types';

const pollIntervalMs = 1000;

/** Returns the part whose finalizers interrupted a save or a deletion, or undefined if any part failed. */
export function findFinalizingPart(error: unknown): PartResult | undefined {
  const { parts } = toProblem(error);
  if (!hasCause(error, 'partly-done')) return undefined;
  if (parts.some(({ state }) => state === 'failed')) return undefined;
  return parts.find(({ state }) => state === 'deleting');
}

/** Polls a terminating part until it is deleted, a read fails, or `signal` aborts. It sends no write. */
export function waitUntilDeleted({ kind }: PartResult, address: Address, signal: AbortSignal): Promise<unknown> {
  const pollPart = async () => {
    await new Promise((resolve) => setTimeout(resolve, pollIntervalMs));
    const body = signal.aborted ? undefined : await readPart(partByKind[kind], address).catch(() => undefined);
    if (body?.info.deletingSince) await pollPart();
  };
  return Promise.race([pollPart(), new Promise((resolve) => signal.addEventListener('abort', resolve))]);
}
