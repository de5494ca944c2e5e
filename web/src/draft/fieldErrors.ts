import { partByKind } from '../api/parts';
import { Problem } from '../api/problem';
import type { Part, Preview } from '../api/types';
import { fromPointer } from '../json/pointer';
import type { Path } from '../json/value';
import type { Draft } from './draft';

/** A validation error of one form field. `path` starts with the part. */
export interface FieldError {
  path: Path;
  message: string;
}

export const namePath = ['gitlab', 'name'];
export const namespacePath = ['gitlab', 'namespace'];

/** Converts `problem` to field errors. Returns none if editing the draft cannot resolve it. */
export function getProblemFieldErrors(part: Part, problem: Problem): FieldError[] {
  if (part === 'gitlab' && problem.cause === 'already-exists') {
    return [{ path: namePath, message: 'An instance of this name exists in this namespace.' }];
  }
  if (problem.status !== 422) return [];
  if (problem.errors.length === 0) return [{ path: [part], message: problem.message }];
  return problem.errors.map(({ location, pointer, message }) => ({
    path: location === 'path.namespace' ? namespacePath : [part, ...fromPointer(pointer ?? '')],
    message,
  }));
}

export function findPartProblem(preview: Preview, part: Part): Problem | undefined {
  const details = preview.parts.find(({ kind }) => partByKind[kind] === part)?.problem;
  return details && new Problem(details);
}

export function getPreviewFieldErrors(preview: Preview): FieldError[] {
  return preview.parts.flatMap(({ kind, problem }) =>
    problem ? getProblemFieldErrors(partByKind[kind], new Problem(problem)) : [],
  );
}

/** Returns the parse errors of the YAML inputs. The text of such an input is not in `draft.edits`. */
export function getYamlErrors(draft: Draft): FieldError[] {
  return Object.entries(draft.yamlInputs).flatMap(([pointer, { error }]) =>
    error ? [{ path: fromPointer(pointer), message: error }] : [],
  );
}
