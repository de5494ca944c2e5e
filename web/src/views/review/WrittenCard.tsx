import { partByKind, partNames } from '../../api/parts';
import type { PartResult } from '../../api/types';
import { formatOutcome } from '../../model/results';
import { capitalizeFirstWord } from '../../model/text';
import { Badge } from '../../ui/Badge';
import { Card } from '../../ui/Card';

export function WrittenCard({ result }: { result: PartResult }) {
  const badge = (
    <Badge variant={result.state === 'deleting' ? 'neutral' : 'good'}>
      {capitalizeFirstWord(formatOutcome(result))}
    </Badge>
  );
  return <Card title={partNames[partByKind[result.kind]].title} aside={badge} />;
}
