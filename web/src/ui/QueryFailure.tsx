import { useQueryClient } from '@tanstack/react-query';
import { hasCause, isOutage } from '../api/problem';
import { formatSentence } from '../model/text';
import { Button } from './Button';
import { Notice } from './Notice';

/** The error of a failed query for `subject`. The details of an outage are in the header's banner instead. */
export function QueryFailure({ subject, error }: { subject: string; error: Error }) {
  const queryClient = useQueryClient();
  if (isOutage(error)) return <Notice variant="neutral">Waiting for the connection to load {subject}.</Notice>;
  if (hasCause(error, 'forbidden')) {
    return (
      <Notice variant="neutral" title={`You may not read ${subject}`}>
        {formatSentence(error.message)}
      </Notice>
    );
  }
  const retryButton = (
    <Button small onClick={() => void queryClient.invalidateQueries()}>
      Try again
    </Button>
  );
  return (
    <Notice variant="warn" title={`Could not load ${subject}`} action={retryButton}>
      {formatSentence(error.message)}
    </Notice>
  );
}
