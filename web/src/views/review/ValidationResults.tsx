import type { ReactNode } from 'react';
import type { Preview } from '../../api/types';
import type { Finding } from '../../draft/findings';
import type { Path } from '../../json/value';
import { formatCount } from '../../model/text';
import { Badge } from '../../ui/Badge';
import { Card } from '../../ui/Card';
import { Loading } from '../../ui/Loading';
import { QueryFailure } from '../../ui/QueryFailure';
import { Checks } from '../Checks';

interface Props {
  preview?: Preview;
  validation: { error: Error | null; isPending: boolean };
  /** The warnings of the YAML inputs. */
  yamlFindings: Finding[];
  warningCount: number;
  /** Saving removes a masked value, which a green badge would contradict. */
  removesMasked: boolean;
  renderFixButton?: (path: Path) => ReactNode;
}

export function showWarnings(): void {
  const section = document.getElementById('validation-results');
  section?.focus({ preventScroll: true });
  section?.scrollIntoView();
}

/** The review's checks. The badge is green only if the dry run passed without warnings (W29). */
export function ValidationResults({
  preview,
  validation,
  yamlFindings,
  warningCount,
  removesMasked,
  renderFixButton,
}: Props) {
  const accepted = preview?.parts.every(({ verified, problem }) => verified && !problem);
  const badge =
    warningCount > 0 ? (
      <Badge variant="warn">{formatCount(warningCount, 'warning')}</Badge>
    ) : (
      accepted && !removesMasked && <Badge variant="good">Dry run passed</Badge>
    );
  const extraFindings = [
    ...yamlFindings,
    ...(preview?.parts ?? []).flatMap(({ warnings }) =>
      warnings.map((message): Finding => ({ path: [], hasNoField: true, message })),
    ),
  ];
  function renderContent() {
    if (preview)
      return <Checks checks={preview.checks} extraFindings={extraFindings} renderFixButton={renderFixButton} />;
    if (validation.error) return <QueryFailure subject="the checks" error={validation.error} />;
    return validation.isPending && <Loading />;
  }

  return (
    <div id="validation-results" tabIndex={-1}>
      <Card title="Checks" aside={badge}>
        {renderContent()}
      </Card>
    </div>
  );
}
