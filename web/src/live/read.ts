import { addons } from '../api/parts';
import { readStored } from '../api/resources';
import type { Addon, Address, Body, ByPart } from '../api/types';
import { liveState } from './workerClient';

const streamTimeoutMs = 3000;

/** Resolves once the stream has reported on each add-on kind, has failed, or has timed out. */
function waitForStream(): Promise<void> {
  return new Promise((resolve) => {
    const stopWaiting = () => {
      unsubscribe();
      clearTimeout(timer);
      resolve();
    };
    const checkState = () => {
      const { kinds, lost } = liveState.get();
      if (lost ?? addons.every((addon) => kinds[addon])) stopWaiting();
    };
    const unsubscribe = liveState.subscribe(checkState);
    const timer = setTimeout(stopWaiting, streamTimeoutMs);
    checkState();
  });
}

function isKnownAbsent(addon: Addon, { namespace, name }: Address): boolean {
  const { kinds, lost } = liveState.get();
  const { items, partial, problem } = kinds[addon] ?? {};
  if (!items || partial) return false;
  if (problem || lost) return false;
  return ![...items.values()].some((item) => item.namespace === namespace && item.instance === name);
}

/**
 * Reads an instance and its add-ons. It skips an add-on that the stream reports as absent, unless it is in `expected`.
 * A stale stream is harmless, because creating an add-on never overwrites one (U4).
 */
export async function readCurrentInstance(address: Address, expected: ByPart<Body> = {}) {
  await waitForStream();
  return readStored(
    address,
    addons.filter((addon) => !expected[addon] && isKnownAbsent(addon, address)),
  );
}
