// Holds the one event stream that all tabs share, since a browser allows only six connections to a host (W9).
import { pinCluster } from '../api/client';
import { createEditDetector } from './edits';
import { applyUpdate, buildReplayUpdates, type LiveState, type Update, type WorkerRequest } from './state';
import { watchCluster } from './stream';

type Port = Pick<MessagePort, 'postMessage' | 'onmessage'>;

const batchDelayMs = 50;
const tabs = new Set<Port>();
const state: LiveState = { kinds: {} };
/** Shared by successive streams, so that an edit during an outage is also detected. */
const editDetector = createEditDetector();
let pendingUpdates: Update[] = [];
let stream: AbortController | undefined;

/** Namespaces entered by the user, watched when Bridge cannot discover the permitted ones (G2). */
let userNamespaces: string[] = [];

function openStream(namespaces: string[]) {
  stream?.abort();
  stream = new AbortController();
  const emitUpdate = (update: Update) => {
    const hasFallback = namespaces.length === 0 && userNamespaces.length > 0;
    if (hasFallback && isPartialView(update)) openStream(userNamespaces);
    else publishUpdate(update);
  };
  void watchCluster(namespaces, stream.signal, emitUpdate, editDetector);
}

function isPartialView(update: Update): boolean {
  if (update.type === 'snapshot') return update.part === 'gitlab' && update.partial;
  if (update.type !== 'problem' || update.part !== 'gitlab') return false;
  return update.problem.status === 403 && update.unlistable === true;
}

function publishUpdate(update: Update) {
  applyUpdate(state, update);
  pendingUpdates.push(update);
  // Snapshots are rare and block the first render, so they are flushed without the batch delay.
  if (pendingUpdates.length === 1) setTimeout(flushUpdates, update.type === 'snapshot' ? 0 : batchDelayMs);
}

function flushUpdates() {
  if (pendingUpdates.length > 0) for (const tab of tabs) tab.postMessage(pendingUpdates);
  pendingUpdates = [];
}

function serveTab(tab: Port) {
  tab.onmessage = ({ data: request }: MessageEvent<WorkerRequest>) => {
    if (request.type === 'leave') tabs.delete(tab);
    if (request.type === 'restart') openStream([]);
    if (request.type !== 'join') return;

    pinCluster(request.cluster);
    flushUpdates();
    if (!tabs.has(tab)) tab.postMessage(buildReplayUpdates(state));
    tabs.add(tab);
    if (stream && request.namespaces.join() === userNamespaces.join()) return;
    userNamespaces = request.namespaces;
    state.kinds = {};
    openStream([]);
  };
}

// In a browser without SharedWorker, this runs as a dedicated worker.
if ('onconnect' in self) self.onconnect = ({ ports }: MessageEvent) => ports.forEach(serveTab);
else serveTab(self as unknown as Port);
