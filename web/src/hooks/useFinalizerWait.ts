import { useEffect, useRef, useState } from 'react';
import { findFinalizingPart, waitUntilDeleted } from '../api/finalizers';
import { toProblem } from '../api/problem';
import type { Address, PartResult } from '../api/types';

/** The state of a request that waits for the finalizers of `part`. */
export interface FinalizerWait {
  part: PartResult;
  /** The parts that this request or an earlier attempt has written. */
  done: PartResult[];
  untouched: PartResult[];
}

/** Retries a request each time the finalizers that interrupted it complete. Unmounting aborts the wait. */
export function useFinalizerWait(address: Address) {
  const [finalizing, setFinalizing] = useState<FinalizerWait>();
  const abortController = useRef<AbortController>(null);
  const stopWaiting = () => abortController.current?.abort();
  useEffect(() => stopWaiting, []);

  async function sendWithRetry<T>(request: () => Promise<T>): Promise<T> {
    abortController.current = new AbortController();
    const { signal } = abortController.current;
    const done: PartResult[] = [];
    for (;;) {
      try {
        return await request();
      } catch (error) {
        const part = findFinalizingPart(error);
        if (!part) throw error;
        const { parts } = toProblem(error);
        done.push(...parts.filter(({ state }) => state === 'done'));
        setFinalizing({ part, done: [...done], untouched: parts.filter(({ state }) => state === 'untouched') });
        await waitUntilDeleted(part, address, signal);
        done.push({ ...part, state: 'done' });
        setFinalizing(undefined);
        if (signal.aborted) throw error;
      }
    }
  }
  return { finalizing, sendWithRetry, stopWaiting };
}
