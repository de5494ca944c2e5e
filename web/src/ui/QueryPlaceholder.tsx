import { Loading } from './Loading';
import { QueryFailure } from './QueryFailure';

/** The placeholder of a query that has no data: its `error`, or else a spinner. */
export function QueryPlaceholder({ subject, error }: { subject: string; error: Error | null }) {
  return error ? <QueryFailure subject={subject} error={error} /> : <Loading />;
}
