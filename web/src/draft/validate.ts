import { queryOptions } from '@tanstack/react-query';
import { createNamespace, previewDraft } from '../api/operations';
import { getFirstMessage, hasCause, toProblem } from '../api/problem';
import type { Preview } from '../api/types';
import { prefetchStaleTimeMs } from '../hooks/queryClient';
import { toJson } from '../json/text';
import { getCompactedEdits, type Contents, type Draft } from './draft';
import {
  findPartProblem,
  getPreviewFieldErrors,
  getProblemFieldErrors,
  namespacePath,
  type FieldError,
} from './fieldErrors';
import { buildRequestBody } from './plan';

/** The server's validation of a draft. The web UI has no rules of its own, since regular expression engines differ. */
export interface Validation {
  /** The validated values, so that an error can be cleared as soon as its field changes. */
  values: Contents;
  fieldErrors: FieldError[];
  preview?: Preview;
}

/** Returns the compacted edits plus the name and namespace, at the paths that field errors use. */
export function getFormValues(draft: Draft): Contents {
  const contents = getCompactedEdits(draft);
  return {
    ...contents,
    gitlab: { ...contents.gitlab, name: draft.name || undefined, namespace: draft.namespace || undefined },
  };
}

export async function validateDraft(draft: Draft, signal?: AbortSignal): Promise<Validation> {
  const values = getFormValues(draft);
  if (!draft.namespace) return { values, fieldErrors: [{ path: namespacePath, message: 'is required' }] };
  try {
    const preview = await previewDraft(draft.namespace, buildRequestBody(draft), signal);
    const namespaceErrors = isNamespaceMissing(preview) ? await validateNewNamespace(draft.namespace) : [];
    return { values, fieldErrors: [...namespaceErrors, ...getPreviewFieldErrors(preview)], preview: preview };
  } catch (error) {
    if (!hasCause(error, 'invalid')) throw error;
    return { values, fieldErrors: getProblemFieldErrors('gitlab', toProblem(error)) };
  }
}

/** Builds the review's validation query. The editor prefetches it, and the review reads it from the cache. */
export const buildValidationQuery = (draft: Draft) =>
  queryOptions({
    queryKey: ['validation', draft.namespace, toJson(buildRequestBody(draft))],
    queryFn: () => validateDraft(draft),
    staleTime: prefetchStaleTimeMs,
    gcTime: prefetchStaleTimeMs,
  });

export function isNamespaceMissing(preview: Preview): boolean {
  return hasCause(findPartProblem(preview, 'gitlab'), 'namespace-not-found');
}

/** Only an invalid name is an error. A user who may not create the namespace can still get the manifest. */
function validateNewNamespace(name: string): Promise<FieldError[]> {
  return createNamespace(name, true).then(
    () => [],
    (error: unknown) =>
      hasCause(error, 'invalid') ? [{ path: namespacePath, message: getFirstMessage(toProblem(error)) }] : [],
  );
}
