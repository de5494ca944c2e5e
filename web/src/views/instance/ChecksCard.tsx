import { useQuery } from '@tanstack/react-query';
import type { Address } from '../../api/types';
import { isFailedCheck } from '../../draft/findings';
import { getSectionId } from '../../form/hints';
import { queries } from '../../hooks/queries';
import { formatCount } from '../../model/text';
import { routes } from '../../routes';
import { Badge } from '../../ui/Badge';
import { Button } from '../../ui/Button';
import { Card } from '../../ui/Card';
import { QueryPlaceholder } from '../../ui/QueryPlaceholder';
import { Checks } from '../Checks';

export function ChecksCard({ address }: { address: Address }) {
  const { data, error } = useQuery(queries.checks(address));
  // The health card already reports a failed "operator" check.
  const checks = data?.items.filter(({ code, state }) => code !== 'operator' || state === 'ok');
  const warningCount = checks?.filter(isFailedCheck).length ?? 0;
  return (
    <Card
      title="Checks"
      aside={warningCount > 0 && <Badge variant="warn">{formatCount(warningCount, 'warning')}</Badge>}
    >
      {checks ? (
        <Checks
          checks={checks}
          renderFixButton={(path) => (
            <Button small to={routes.edit(address, getSectionId(path))}>
              Change
            </Button>
          )}
        />
      ) : (
        <QueryPlaceholder subject="the checks" error={error} />
      )}
    </Card>
  );
}
