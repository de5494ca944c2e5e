import { useQuery } from '@tanstack/react-query';
import { getPinnedCluster } from '../../api/client';
import { partNames } from '../../api/parts';
import type { Problem } from '../../api/problem';
import { queries } from '../../hooks/queries';
import { useOutage } from '../../hooks/useOutage';
import { formatSentence } from '../../model/text';
import { Button } from '../../ui/Button';
import { Disclosure } from '../../ui/Disclosure';
import { Notice } from '../../ui/Notice';

const reconnectHint = 'The web UI reconnects by itself, and keeps any draft.';

const outageMessages: Record<string, [title: string, text: string]> = {
  offline: [
    'Bridge is not running',
    `Start it again with “kubectl bridge serve --port ${location.port}”. ${reconnectHint}`,
  ],
  unauthorized: [
    'Your credential has expired or was rejected',
    `Sign in again as you would for kubectl. ${reconnectHint}`,
  ],
  'login-pending': ['Your sign-in is waiting for you', `Finish it in the terminal where Bridge runs. ${reconnectHint}`],
};
const unreachable = ['The cluster is not responding', `Check your network or VPN. ${reconnectHint}`];

/** The banners for problems that affect every screen: an outage, or missing CRDs. */
export function Banners() {
  const outage = useOutage();
  const kinds = useQuery({ ...queries.cluster, enabled: getPinnedCluster() !== '' }).data?.kinds ?? [];
  const missing = kinds.filter(({ served }) => !served);
  if (outage) return <OutageBanner outage={outage} />;
  if (missing.length === 0) return null;

  const isCoreMissing = missing.some(({ kind }) => kind === partNames.gitlab.kind);
  return (
    <Notice
      variant={isCoreMissing ? 'warn' : 'neutral'}
      title={
        isCoreMissing
          ? 'The GitLab Operator’s CRDs are missing'
          : `${missing.map(({ kind }) => kind).join(' and ')} cannot be used on this cluster`
      }
    >
      Install a GitLab Operator that has {missing.map(({ crd }) => crd).join(', ')}. No reload is needed.
    </Notice>
  );
}

function OutageBanner({ outage }: { outage: Problem }) {
  if (outage.cause === 'other-cluster') {
    const action = (
      <Button small onClick={() => location.assign('/')}>
        Open the other cluster
      </Button>
    );
    return (
      <Notice variant="bad" title="Bridge now serves another cluster" action={action}>
        This tab belongs to the one named above, and writes nothing to the other. Its drafts are kept for when Bridge
        serves it again.
      </Notice>
    );
  }
  const [title, text] = outageMessages[outage.cause] ?? unreachable;
  return (
    <Notice variant="warn" title={title}>
      {text}
      {outage.cause !== 'offline' && <Disclosure summary="Details">{formatSentence(outage.message)}</Disclosure>}
    </Notice>
  );
}
