import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { partNames } from '../../api/parts';
import type { Summary } from '../../live/summary';
import { Button } from '../../ui/Button';
import { Card } from '../../ui/Card';
import { StatusIcon } from '../../ui/StatusIcon';
import { DeleteOrphans } from '../delete/DeleteOrphans';

/** Lists the add-ons whose instance no longer exists. They run until they are deleted. */
export function Orphans({ orphans }: { orphans: Summary[] }) {
  const [removing, setRemoving] = useState<Summary>();
  if (orphans.length === 0) return null;
  return (
    <Card title="Add-ons without an instance">
      <ul className="lines">
        {orphans.map((orphan) => (
          <li key={`${orphan.part}/${orphan.namespace}/${orphan.name}`}>
            <StatusIcon variant="warn" />
            <div>
              <strong>
                {partNames[orphan.part].title} {orphan.name}
              </strong>
              <p className="help">
                {orphan.state === 'deleting' && 'It is being deleted. '}
                {orphan.instance
                  ? `The namespace ${orphan.namespace} no longer has its instance, ${orphan.instance}.`
                  : `It names no instance, so only kubectl can remove it from ${orphan.namespace}.`}
              </p>
            </div>
            {orphan.instance && (
              <Button small icon={Trash2} aria-label={`Remove ${orphan.name}`} onClick={() => setRemoving(orphan)}>
                Remove
              </Button>
            )}
          </li>
        ))}
      </ul>
      {removing && (
        <DeleteOrphans
          address={{ namespace: removing.namespace, name: removing.instance }}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </Card>
  );
}
