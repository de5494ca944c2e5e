import { useId, type ReactNode } from 'react';
import { joinClassNames } from './classNames';
import { ErrorList } from './ErrorList';
import { WarningList, type Warning } from './WarningList';

/** The attributes that associate a control with its label and messages. */
export interface ControlProps {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
  'aria-required': boolean;
}

interface LabelledProps {
  label: string;
  required?: boolean;
  help?: string;
  errors?: string[];
  warnings?: Warning[];
  wide?: boolean;
  pointer?: string;
  children: (control: ControlProps) => ReactNode;
}

export function LabelledField({
  label,
  required = false,
  help,
  errors = [],
  warnings = [],
  wide,
  pointer,
  children,
}: LabelledProps) {
  const id = useId();
  return (
    <div className={joinClassNames('field', wide && 'wide')} data-pointer={pointer}>
      <div className="label">
        <label htmlFor={id}>{label}</label>
        {required && <span className="required">Required</span>}
      </div>
      {children({
        id,
        'aria-describedby': `${id}-notes`,
        'aria-invalid': errors.length > 0,
        'aria-required': required,
      })}
      <div className="notes" id={`${id}-notes`}>
        <ErrorList errors={errors} />
        <WarningList warnings={warnings} />
        {help && <p className="help">{help}</p>}
      </div>
    </div>
  );
}
