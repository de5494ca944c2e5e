import { hasCause, type Problem } from '../../api/problem';
import type { Part, Preview } from '../../api/types';
import type { Draft } from '../../draft/draft';
import { findPartProblem, getProblemFieldErrors } from '../../draft/fieldErrors';
import { planWrites } from '../../draft/plan';
import { isOutdated } from '../../draft/save';

/** The dry-run failures of the planned writes that neither a field, a merge nor a new namespace resolves. */
export function findRejections(draft: Draft, preview: Preview | undefined): Map<Part, Problem> {
  const rejections = new Map<Part, Problem>();
  for (const { part } of planWrites(draft)) {
    const problem = preview && findPartProblem(preview, part);
    if (!problem) continue;
    if (hasCause(problem, 'namespace-not-found')) continue;
    if (isOutdated(problem, draft)) continue;
    if (getProblemFieldErrors(part, problem).length === 0) rejections.set(part, problem);
  }
  return rejections;
}
