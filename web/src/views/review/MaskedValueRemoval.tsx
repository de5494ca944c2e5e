import { partByKind } from '../../api/parts';
import type { Preview } from '../../api/types';
import { usePathLabel } from '../../form/usePathLabel';
import { fromPointer, toPointer } from '../../json/pointer';
import type { Path } from '../../json/value';
import { formatCount } from '../../model/text';
import { Notice } from '../../ui/Notice';

/** The paths in the draft of the masked values that saving removes, as the server reports them. */
export function listRemovedMaskedPaths(preview: Preview | undefined): Path[] {
  return (preview?.parts ?? []).flatMap(({ kind, removedHidden }) =>
    removedHidden.map((pointer) => [partByKind[kind], ...fromPointer(pointer)]),
  );
}

interface Props {
  paths: Path[];
  confirmed: boolean;
  onConfirm: (confirmed: boolean) => void;
}

/** Names the masked values that saving removes, and asks for a confirmation (W35). */
export function MaskedValueRemoval({ paths, confirmed, onConfirm }: Props) {
  const formatPathLabel = usePathLabel();
  if (paths.length === 0) return null;
  const passwordCount = formatCount(paths.length, 'masked password');
  return (
    <Notice scrollOnMount variant="bad" title={`Saving removes ${passwordCount} permanently`}>
      <div className="stack">
        <ul>
          {paths.map((path) => (
            <li key={toPointer(path)}>{formatPathLabel(path)}</li>
          ))}
        </ul>
        <p>Undo cannot restore a masked password. If you still need one, read it with kubectl first.</p>
        <label className="checkbox">
          <input type="checkbox" checked={confirmed} onChange={({ target }) => onConfirm(target.checked)} />
          Remove {passwordCount}
        </label>
      </div>
    </Notice>
  );
}
