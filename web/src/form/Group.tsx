import { useId, type ReactNode } from 'react';
import { ErrorList } from '../ui/ErrorList';
import { WarningList } from '../ui/WarningList';
import { useField } from './context';
import type { FieldSpec } from './spec';

interface Props {
  field: FieldSpec;
  /** A control at the end of the heading. */
  action?: ReactNode;
  children?: ReactNode;
}

/** The heading, messages and container of a field that has nested fields. */
export function Group({ field, action, children }: Props) {
  const { pointer, errors, warnings } = useField(field.path);
  const id = useId();
  return (
    <div className="group" role="group" aria-labelledby={id} data-pointer={pointer}>
      <div className="group-head">
        <div>
          <div className="group-title" id={id}>
            {field.label}
          </div>
          {field.schema?.description && <p className="help">{field.schema.description}</p>}
        </div>
        {action}
      </div>
      <ErrorList errors={errors} />
      <WarningList warnings={warnings} />
      {children && <div className="fields">{children}</div>}
    </div>
  );
}
