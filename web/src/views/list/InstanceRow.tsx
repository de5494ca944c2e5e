import { CircleArrowUp } from 'lucide-react';
import { Link } from 'wouter';
import { partNames } from '../../api/parts';
import { healthVariants } from '../../model/health';
import { routes } from '../../routes';
import { Badge } from '../../ui/Badge';
import { StatusIcon } from '../../ui/StatusIcon';
import { findStatusSource, type Row } from './rows';
import { SelectBox } from './SelectBox';

const emptyCell = <span className="muted">–</span>;

export function InstanceRow({ row }: { row: Row }) {
  const statusSource = findStatusSource(row);
  const chips = row.addons.map(({ part, name, state, status, summary }) => (
    <span className="chip" key={`${part}/${name}`} title={summary}>
      <StatusIcon variant={healthVariants[state]} />
      {partNames[part].title}
      <span className="visually-hidden">: {status}</span>
    </span>
  ));
  return (
    <tr>
      <td className="tick">
        <SelectBox rows={[row]} label={`Select ${row.name} in ${row.namespace}`} />
      </td>
      <td className="name">
        <Link className="row-link" href={routes.instance(row)}>
          {row.name}
        </Link>
        {row.host && <small>{row.host}</small>}
      </td>
      <td>{row.namespace}</td>
      <td className="state">
        <Badge variant={healthVariants[row.state]}>{row.status}</Badge>
        {statusSource.state !== 'ready' && (
          <small className={statusSource === row ? undefined : healthVariants[statusSource.state]}>
            {statusSource !== row && `${partNames[statusSource.part].title}: `}
            {statusSource.summary}
          </small>
        )}
      </td>
      <td>
        {row.version ?? emptyCell}
        {row.canUpgrade && (
          <Link className="upgrade-link" href={routes.upgrade(row)}>
            <CircleArrowUp />
            Upgrade available
          </Link>
        )}
      </td>
      <td>{row.edition?.toUpperCase() ?? emptyCell}</td>
      <td>{chips.length > 0 ? <div className="chips">{chips}</div> : emptyCell}</td>
    </tr>
  );
}
