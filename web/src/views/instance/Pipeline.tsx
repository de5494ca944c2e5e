import { ArrowRight, Plus } from 'lucide-react';
import { Fragment } from 'react';
import { addons, partNames, parts } from '../../api/parts';
import type { Address, Part, Stored } from '../../api/types';
import { getStateLabel, healthVariants } from '../../model/health';
import { routes } from '../../routes';
import { Badge } from '../../ui/Badge';
import { Button } from '../../ui/Button';
import { Card } from '../../ui/Card';
import { LinkNotices } from './LinkNotices';

interface Props {
  address: Address;
  stored: Stored;
}

/** The instance and its add-ons, in the direction in which data flows. */
export function Pipeline({ address, stored }: Props) {
  return (
    <Card title="Add-ons">
      <div className="pipeline">
        {parts.map((part, i) => (
          <Fragment key={part}>
            {i > 0 && <ArrowRight className="arrow" />}
            <PipelineNode {...{ address, stored, part }} />
          </Fragment>
        ))}
      </div>
      {addons.map(
        (addon) =>
          stored.bodies[addon] && <LinkNotices key={addon} {...{ address, addon }} body={stored.bodies[addon]} />,
      )}
    </Card>
  );
}

function PipelineNode({ address, stored, part }: Props & { part: Part }) {
  const body = stored.bodies[part];
  const { title } = partNames[part];
  const health = body?.info.health;
  return (
    <div className={body ? 'node' : 'node absent'} role="group" aria-label={title}>
      <strong>{title}</strong>
      <small>{body?.name ?? stored.unavailable[part] ?? 'Off'}</small>
      {health && <Badge variant={healthVariants[health.state]}>{getStateLabel(health)}</Badge>}
      {!body && !stored.unavailable[part] && (
        <Button small icon={Plus} to={routes.edit(address, part)} aria-label={`Set up ${title}`}>
          Set up
        </Button>
      )}
    </div>
  );
}
