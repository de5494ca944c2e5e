import type { FieldError } from '../draft/fieldErrors';
import { usePathLabel } from '../form/usePathLabel';
import type { Path } from '../json/value';
import { formatCount } from '../model/text';
import { Notice } from '../ui/Notice';

interface Props {
  fieldErrors: FieldError[];
  onShow?: (fieldErrors: FieldError[]) => void;
  findLine?: (path: Path) => number | undefined;
}

/** A list of field errors, each with a link to its field. */
export function FieldErrorList({ fieldErrors, onShow, findLine }: Props) {
  const formatPathLabel = usePathLabel();
  if (fieldErrors.length === 0) return null;
  return (
    <Notice variant="bad" title={`${formatCount(fieldErrors.length, 'field')} to correct`}>
      <ul>
        {fieldErrors.map((error, i) => (
          <li key={i}>
            {findLine?.(error.path) && `Line ${findLine(error.path) ?? ''}, `}
            {onShow ? (
              <button type="button" className="link" onClick={() => onShow([error])}>
                {formatPathLabel(error.path)}
              </button>
            ) : (
              formatPathLabel(error.path)
            )}
            : {error.message}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
