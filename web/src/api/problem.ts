import type { components } from './generated';
import type { PartResult } from './types';

export type ProblemDetails = Partial<Omit<components['schemas']['Problem'], 'parts'>> & {
  type: string;
  status: number;
  parts?: Omit<PartResult, 'item'>[];
};

/** A failed request. `cause` is the problem type without its prefix, or "offline" if Bridge sent no response. */
export class Problem extends Error {
  override readonly cause: string;
  readonly status: number;
  readonly errors: NonNullable<ProblemDetails['errors']>;
  readonly parts: PartResult[];

  constructor(readonly details: ProblemDetails) {
    super(details.detail ?? `The request failed with status ${details.status}.`);
    this.cause = details.type.replace('urn:bridge:', '');
    this.status = details.status;
    this.errors = details.errors ?? [];
    this.parts = details.parts ?? [];
  }
}

export const offlineProblem: ProblemDetails = {
  type: 'offline',
  status: 0,
  detail: 'Bridge did not respond. Check that “kubectl bridge serve” is still running.',
  outage: true,
  mayHaveWritten: true,
};

export function hasCause(error: unknown, ...causes: string[]): boolean {
  return error instanceof Problem && causes.includes(error.cause);
}

/** Whether the connection to the cluster failed, so that any other request would fail too. */
export function isOutage(error: unknown): boolean {
  return error instanceof Problem && error.details.outage === true;
}

/** Converts any thrown value to a Problem. */
export function toProblem(thrown: unknown): Problem {
  if (thrown instanceof Problem) return thrown;
  return new Problem({ type: 'unknown', status: 0, detail: thrown instanceof Error ? thrown.message : String(thrown) });
}

/** Returns the first field error of `error`, or else its message. For forms with one field. */
export function getFirstMessage(error: Error): string {
  return toProblem(error).errors[0]?.message ?? error.message;
}
