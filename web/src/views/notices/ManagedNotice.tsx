import type { Body } from '../../api/types';
import { Notice } from '../../ui/Notice';

export function ManagedNotice({ body }: { body: Body }) {
  const { managedBy, managedAdvice } = body.info;
  if (!managedBy) return null;
  if (managedBy === 'kubectl apply')
    return <Notice>This instance was written with kubectl apply. {managedAdvice}</Notice>;
  return (
    <Notice variant="warn" title={`${managedBy} manages this instance`}>
      {managedAdvice} To make a change last, commit it to the source. The review of an edit has the manifest for that.
    </Notice>
  );
}
