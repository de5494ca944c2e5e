import { partNames } from '../../api/parts';
import type { RebaseResult } from '../../draft/rebase';
import { usePathLabel } from '../../form/usePathLabel';
import type { Conflict, Resolutions, Side } from '../../json/merge';
import { startsWith, toPointer } from '../../json/pointer';
import { formatDisplayValue } from '../../json/text';
import { listKeys, type Json, type Path } from '../../json/value';
import { Card } from '../../ui/Card';
import { Notice } from '../../ui/Notice';
import { Tiles } from '../../ui/Tiles';
import { Changes } from './Changes';

interface Props {
  rebased: RebaseResult;
  resolutions: Resolutions;
  onResolve: (resolutions: Resolutions) => void;
  /** True if the draft is an undo, so the remote side holds the changes made after the undone one. */
  undoing: boolean;
}

const renderValue = (value: Json) =>
  value === undefined ? 'Removed' : <code className="value">{formatDisplayValue(value)}</code>;

/** The merge with remote changes (W5): the conflicts to resolve, and the changes that merged cleanly. */
export function Merge({ rebased: { draft, incoming, conflicts, replaced }, resolutions, onResolve, undoing }: Props) {
  const formatPathLabel = usePathLabel();
  // A conflict over some keys of a group does not cover the changes to its other keys.
  const coversPath = (conflict: Conflict, path: Path) => {
    if (!startsWith(path, conflict.path)) return false;
    const key = path[conflict.path.length];
    const keys = listKeys(conflict.local, conflict.remote);
    return key === undefined || keys.length === 0 || keys.includes(key);
  };
  const merged = incoming.filter(({ path }) => !conflicts.some((conflict) => coversPath(conflict, path)));
  return (
    <>
      {replaced.map((part) => (
        <Notice key={part} variant="warn">
          {partNames[part].title} was deleted{draft.base[part] && ' and created again'} while you were editing.
        </Notice>
      ))}
      {conflicts.length > 0 && (
        <Card title={undoing ? 'These were changed again since' : 'These were also changed in the cluster'}>
          <p className="muted">Choose which value to keep.</p>
          {conflicts.map(({ path, local, remote }) => (
            <div className="conflict" key={toPointer(path)}>
              <div className="label">{formatPathLabel(path)}</div>
              <Tiles<Side>
                label={formatPathLabel(path)}
                options={[
                  { value: 'local', label: undoing ? 'As it was before' : 'Your draft', help: renderValue(local) },
                  { value: 'remote', label: undoing ? 'As it is now' : 'In the cluster', help: renderValue(remote) },
                ]}
                value={resolutions[toPointer(path)]}
                onChange={(side) => onResolve({ ...resolutions, [toPointer(path)]: side })}
              />
            </div>
          ))}
        </Card>
      )}
      {merged.length > 0 && (
        <Card title={undoing ? 'Later changes' : 'Merged from the cluster'}>
          <p className="muted">
            These changes were made {undoing ? 'afterwards' : 'while you were editing'}. Saving keeps them.
          </p>
          <Changes changes={merged} />
        </Card>
      )}
    </>
  );
}
