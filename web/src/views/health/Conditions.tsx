import type { Body } from '../../api/types';
import { getAtPath, getStringAtPath, isObject, type JsonObject } from '../../json/value';
import { Disclosure } from '../../ui/Disclosure';
import { RelativeTime } from '../../ui/RelativeTime';

/** Renders status.conditions verbatim. The status is untyped (D3), so each field's type is checked. */
export function Conditions({ body }: { body: Body }) {
  const stored = getAtPath(body, ['status', 'conditions']);
  const conditions = (Array.isArray(stored) ? stored : []).filter(isObject);
  if (conditions.length === 0) return null;
  const current = conditions.filter(({ observedGeneration }) => Number(observedGeneration) >= Number(body.generation));
  const outdated = conditions.filter((condition) => !current.includes(condition));
  return (
    <Disclosure
      summary="Conditions"
      note={conditions.map((condition) => getStringAtPath(condition, 'type')).join(', ')}
    >
      <ConditionList label="Current conditions" conditions={current} />
      {outdated.length > 0 && (
        <p className="help">These are about an earlier generation of the spec, and decide nothing:</p>
      )}
      <ConditionList label="Earlier conditions" conditions={outdated} muted />
    </Disclosure>
  );
}

function ConditionList({ label, conditions, muted }: { label: string; conditions: JsonObject[]; muted?: boolean }) {
  return (
    <ul className={muted ? 'lines muted' : 'lines'} aria-label={label} hidden={conditions.length === 0}>
      {conditions.map((condition, i) => {
        const since = getStringAtPath(condition, 'lastTransitionTime');
        return (
          <li key={i}>
            <div>
              <strong>
                {getStringAtPath(condition, 'type')}: {getStringAtPath(condition, 'status')}
              </strong>{' '}
              <span className="muted">· {getStringAtPath(condition, 'reason')}</span>
              <p>{getStringAtPath(condition, 'message')}</p>
            </div>
            {since && <RelativeTime time={since} />}
          </li>
        );
      })}
    </ul>
  );
}
