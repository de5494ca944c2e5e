import { partNames } from '../../api/parts';
import type { Problem } from '../../api/problem';
import type { Draft } from '../../draft/draft';
import type { Write } from '../../draft/plan';
import { formatSentence } from '../../model/text';
import { Badge } from '../../ui/Badge';
import { Button } from '../../ui/Button';
import { Card } from '../../ui/Card';
import { Notice } from '../../ui/Notice';
import { ReplicationSlotWarning } from '../notices/ReplicationSlotWarning';
import { Changes } from './Changes';

const actionLabels = { create: 'To create', replace: 'To change', delete: 'To remove' };

interface Props {
  write: Write;
  draft: Draft;
  /** The problem with which the cluster rejected the dry run of this write. */
  rejection?: Problem;
  onRecheck: () => void;
  state: 'planned' | 'writing' | 'failed' | 'unknown';
}

/** The changes to one resource in the review, and the state of its write. */
export function WriteCard({ write: { part, action, changes }, draft, rejection, onRecheck, state }: Props) {
  const badges = {
    planned: <Badge variant={action === 'delete' ? 'warn' : 'info'}>{actionLabels[action]}</Badge>,
    writing: <Badge variant="busy">Saving</Badge>,
    unknown: <Badge variant="neutral">Not confirmed</Badge>,
    failed: <Badge variant="bad">Failed</Badge>,
  };
  const { title } = partNames[part];
  const stored = draft.base[part];
  function renderChanges() {
    if (action === 'delete') {
      return (
        <p className="muted">
          {title} {stored?.name} will be deleted, with the workloads that the Operator runs for it.
        </p>
      );
    }
    if (changes.length > 0) return <Changes changes={changes} parentPart={part} />;
    return (
      <p className="muted">
        {action === 'create' ? 'Every setting is left at its default.' : 'Its link to the instance is set again.'}
      </p>
    );
  }

  return (
    <Card title={title} aside={badges[state]}>
      {rejection && (
        <Notice
          variant="warn"
          title="The cluster would reject this"
          action={
            <Button small onClick={onRecheck}>
              Check again
            </Button>
          }
        >
          {formatSentence(rejection.message)}
        </Notice>
      )}
      {renderChanges()}
      {action === 'delete' && part === 'siphon' && stored && <ReplicationSlotWarning siphon={stored} />}
    </Card>
  );
}
