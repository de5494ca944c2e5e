import type { Preview } from '../../api/types';
import { Card } from '../../ui/Card';
import { Disclosure } from '../../ui/Disclosure';
import { Manifest } from '../../ui/Manifest';
import { OmittedNotice } from '../notices/OmittedNotice';

interface Props {
  preview: Preview;
  name: string;
  /** Shows the manifest without a click, for a user who cannot save or whose instance is managed from Git. */
  expanded: boolean;
}

/** The alternatives to saving: a manifest to commit to Git, and kubectl commands (W39). */
export function SaveAlternatives({ preview: { manifest, omitted, commands }, name, expanded }: Props) {
  const manifestView = (
    <div className="stack">
      <p className="muted">
        Replace the manifests of this instance and its add-ons with this file. A sync removes only the fields that it
        set itself, and deletes an add-on only if it prunes.
      </p>
      <OmittedNotice paths={omitted} />
      <Manifest text={manifest} fileName={`${name}.yaml`} />
    </div>
  );
  return (
    <>
      <Card title="Commit it to Git instead">
        {expanded ? manifestView : <Disclosure summary="Show the manifest">{manifestView}</Disclosure>}
      </Card>
      {commands && (
        <Card title="Run kubectl instead">
          <Disclosure summary="Show the commands">
            <div className="stack">
              <p className="muted">
                In a POSIX shell, these make the changes above, removals included. They stop at a resource whose spec
                has changed since this review.
              </p>
              <Manifest text={commands} fileName={`${name}.sh`} />
            </div>
          </Disclosure>
        </Card>
      )}
    </>
  );
}
