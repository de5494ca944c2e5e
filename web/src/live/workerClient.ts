// The tab's client of the shared stream worker.
import { getPinnedCluster } from '../api/client';
import { createStore } from '../store';
import { recordObservedEdit } from './history';
import { applyUpdate, type LiveState, type Update, type WorkerRequest } from './state';
import DedicatedWorker from './worker?worker';
import workerUrl from './worker?worker&url';

export const liveState = createStore<LiveState>({ kinds: {} });

const listeners = new Set<(update: Update) => void>();
let port: MessagePort | Worker | undefined;
let joinRequest: WorkerRequest | undefined;

function connectWorker() {
  // Named after the cluster, so that a tab left open for another one does not share it.
  const port =
    'SharedWorker' in window ? new SharedWorker(workerUrl, { name: getPinnedCluster() }).port : new DedicatedWorker();
  port.onmessage = ({ data: updates }: MessageEvent<Update[]>) => {
    const state = { ...liveState.get() };
    for (const update of updates) {
      if (update.type === 'edited') recordObservedEdit(update.edit);
      else applyUpdate(state, update);
    }
    liveState.set(state);
    for (const update of updates) for (const listener of listeners) listener(update);
  };
  addEventListener('pagehide', () => sendToWorker({ type: 'leave' }));
  addEventListener('pageshow', () => joinRequest && sendToWorker(joinRequest));
  return port;
}

function sendToWorker(request: WorkerRequest) {
  port ??= connectWorker();
  port.postMessage(request);
}

/** Subscribes this tab to the stream. `namespaces` are watched if the user cannot list instances cluster-wide. */
export function subscribeToStream(namespaces: string[]): void {
  joinRequest = { type: 'join', cluster: getPinnedCluster(), namespaces };
  sendToWorker(joinRequest);
}

/** Restarts the stream immediately if it is waiting to retry or cannot watch. */
export function restartStreamIfStale(): void {
  const { kinds, lost } = liveState.get();
  if (lost ?? kinds.gitlab?.problem) sendToWorker({ type: 'restart' });
}

export function onUpdate(listener: (update: Update) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
