import { Notice } from '../../ui/Notice';

export function OmittedNotice({ paths }: { paths: string[] }) {
  if (paths.length === 0) return null;
  return (
    <Notice variant="warn" title="Masked values are omitted">
      Applying this manifest would delete {paths.join(', ')}. Move each into a Secret first, or add it back by hand.
    </Notice>
  );
}
