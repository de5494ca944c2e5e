import type { ReactNode } from 'react';
import type { Check } from '../api/types';
import { convertCheckToFinding, isFailedCheck, type Finding } from '../draft/findings';
import { usePathLabel } from '../form/usePathLabel';
import type { Path } from '../json/value';
import { formatCount } from '../model/text';
import { Command } from '../ui/Command';
import { Disclosure } from '../ui/Disclosure';
import { ReadMore } from '../ui/ReadMore';
import { StatusIcon } from '../ui/StatusIcon';

interface Props {
  checks: Check[];
  /** Findings that do not come from a check, such as YAML warnings. */
  extraFindings?: Finding[];
  /** Renders a button that navigates to the field at `path`. */
  renderFixButton?: (path: Path) => ReactNode;
}

/** The check results (F5): failed checks first, then the unknown and passed ones, collapsed. */
export function Checks({ checks, extraFindings = [], renderFixButton }: Props) {
  if (checks.length + extraFindings.length === 0)
    return <p className="muted">It refers to nothing that Bridge could check.</p>;
  const passed = checks.filter(({ state }) => state === 'ok').map(convertCheckToFinding);
  const unknown = checks.filter(({ state }) => state === 'unknown').map(convertCheckToFinding);
  const failed = [...checks.filter(isFailedCheck).map(convertCheckToFinding), ...extraFindings];
  const allPrefix = failed.length + unknown.length === 0 && passed.length > 1 ? 'All ' : '';
  return (
    <>
      {failed.length > 0 && <CheckList items={failed} renderFixButton={renderFixButton} variant="warn" />}
      {unknown.length > 0 && (
        <Disclosure summary={`${formatCount(unknown.length, 'check')} could not be made`}>
          <CheckList items={unknown} variant="neutral" />
        </Disclosure>
      )}
      {passed.length > 0 && (
        <Disclosure summary={`${allPrefix}${formatCount(passed.length, 'check')} passed`}>
          <CheckList items={passed} variant="good" />
        </Disclosure>
      )}
    </>
  );
}

function CheckList({
  items,
  renderFixButton,
  variant,
}: Pick<Props, 'renderFixButton'> & { items: Finding[]; variant: 'warn' | 'neutral' | 'good' }) {
  const formatPathLabel = usePathLabel();
  return (
    <ul className="lines">
      {items.map(({ path, hasNoField, line, message, command, link }, i) => (
        <li key={i}>
          <StatusIcon variant={variant} />
          <div>
            {message}
            <ReadMore link={link} />
            {!hasNoField && (
              <small>
                {path.length > 0 ? formatPathLabel(path) : 'YAML'}
                {line && `, line ${line}`}
              </small>
            )}
            {command && <Command text={command} />}
          </div>
          {!hasNoField && renderFixButton?.(path)}
        </li>
      ))}
    </ul>
  );
}
