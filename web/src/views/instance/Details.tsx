import type { ReactNode } from 'react';
import type { Body } from '../../api/types';
import { hints } from '../../form/hints';
import { getStringAtPath, listKeys } from '../../json/value';
import { Card } from '../../ui/Card';
import { RelativeTime } from '../../ui/RelativeTime';

export function Details({ instance }: { instance: Body }) {
  const { version, edition, createdAt } = instance.info;
  const labels = listKeys(instance.labels).map((key) => (
    <code key={key}>
      {key}={getStringAtPath(instance.labels, key)}
    </code>
  ));
  const details: [string, ReactNode][] = [
    ['Namespace', instance.namespace],
    ['Edition', edition && (hints.gitlab.fields?.edition?.options?.[edition] ?? edition)],
    ['GitLab version', version?.gitlab],
    ['Chart version', version?.chart],
    ['Requested version', version?.requested !== version?.running && version?.requested],
    ['Follows', version?.follows],
    ['Created', createdAt && <RelativeTime time={createdAt} />],
    ['Labels', labels.length > 0 && <div className="chips">{labels}</div>],
  ];
  return (
    <Card title="Details">
      <dl className="facts">
        {details.map(
          ([term, value]) =>
            value && (
              <div key={term}>
                <dt>{term}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </Card>
  );
}
