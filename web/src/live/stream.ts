import { readEvents } from '../api/events';
import { openWatchStream } from '../api/operations';
import { partByKind } from '../api/parts';
import { offlineProblem, Problem, type ProblemDetails } from '../api/problem';
import type { Body, Kind, Part } from '../api/types';
import { parseJson } from '../json/text';
import { createEditDetector, type Edit, type EditDetector } from './edits';
import type { Update } from './state';
import { buildSummary } from './summary';

const retryDelayMs = 1000;

interface EventData {
  kind?: Kind;
  items: Body[];
  partial?: boolean;
  item: Body;
  problem: ProblemDetails;
}

/** `listedParts` holds the kinds that have had a snapshot since their last problem. */
function parseUpdates(
  type: string | undefined,
  text: string,
  listedParts: Set<Part>,
  editDetector: EditDetector,
): Update[] {
  if (type === 'definitions') return [{ type }];
  const { kind, items, partial = false, item, problem } = parseJson(text) as unknown as EventData;
  const part = kind && partByKind[kind];
  if (!part) return [];
  const toEditUpdates = (edits: Edit[]) => edits.map((edit): Update => ({ type: 'edited', edit }));
  if (type === 'changed' || type === 'deleted') {
    const edits =
      type === 'changed' ? editDetector.recordChange(part, item, text.length) : editDetector.recordDeletion(part, item);
    return [{ type, part, item: buildSummary(part, item) }, ...toEditUpdates(edits)];
  }
  if (type === 'snapshot') {
    listedParts.add(part);
    const summaries = items.map((body) => buildSummary(part, body));
    return [
      { type, part, items: summaries, partial },
      ...toEditUpdates(editDetector.recordSnapshot(part, items, text.length)),
    ];
  }
  if (type !== 'problem') return [];
  // A 403 after a snapshot denies only the watch, not the list.
  const wasListed = listedParts.delete(part);
  return [{ type, part, problem, unlistable: problem.status === 501 || (problem.status === 403 && !wasListed) }];
}

/** Reads the event stream (F2), and reconnects until `signal` aborts. EventSource cannot send Bridge-Cluster. */
export async function watchCluster(
  namespaces: string[],
  signal: AbortSignal,
  emit: (update: Update) => void,
  editDetector = createEditDetector(),
) {
  const emitUnlessAborted = (update: Update) => {
    if (!signal.aborted) emit(update);
  };
  while (!signal.aborted) {
    let problem = offlineProblem;
    try {
      const listedParts = new Set<Part>();
      await readEvents(await openWatchStream(namespaces, signal), ({ event, data }) =>
        parseUpdates(event, data, listedParts, editDetector).forEach(emitUnlessAborted),
      );
    } catch (error) {
      if (error instanceof Problem) problem = error.details;
    }
    emitUnlessAborted({ type: 'lost', problem });
    await new Promise((resolve) => setTimeout(resolve, retryDelayMs));
  }
}
