import { partNames } from '../../api/parts';
import type { Part } from '../../api/types';
import type { UndoLimitation } from '../../draft/undo';
import { usePathLabel } from '../../form/usePathLabel';
import { Notice } from '../../ui/Notice';

const limitationFormatters: Record<UndoLimitation['kind'], (labels: string) => string> = {
  version: (labels) =>
    `${labels} stays as it is now. Going back could lower the version, and a database migration cannot be undone.`,
  data: (labels) =>
    `${labels} is created again with the name, labels, annotations and settings that it had. ` +
    'This does not restore its data.',
  replaced: (labels) => `${labels} has been deleted or created again since, and stays as it is now.`,
  'masked-lost': (labels) => `${labels} held a masked password that Bridge cannot restore. Refer to a Secret instead.`,
  'masked-preserved': (labels) =>
    `The masked password in ${labels} keeps the value that it has now, even if this change set it.`,
};

/** Lists what an undo does not restore. */
export function UndoLimitations({ limitations }: { limitations: UndoLimitation[] }) {
  const formatPathLabel = usePathLabel();
  if (limitations.length === 0) return null;
  return (
    <Notice
      variant={limitations.every(({ kind }) => kind === 'masked-preserved') ? 'info' : 'warn'}
      title="What this does not restore"
    >
      <ul>
        {limitations.map(({ kind, path }, i) => (
          <li key={i}>
            {limitationFormatters[kind](path.length > 1 ? formatPathLabel(path) : partNames[path[0] as Part].title)}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
