import { useId, type ReactNode } from 'react';

interface Props<T> {
  label: string;
  options: { value: T; label: string; help?: ReactNode }[];
  value: T | undefined;
  onChange: (value: T) => void;
}

/** A radio group whose options each have a label and optional help text. */
export function Tiles<T extends string>({ label, options, value, onChange }: Props<T>) {
  const name = useId();
  return (
    <div className="tiles" role="radiogroup" aria-label={label} data-count={options.length}>
      {options.map((option) => (
        <label className="tile" key={option.value}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          <span>
            <strong>{option.label}</strong>
            {option.help && <span className="help">{option.help}</span>}
          </span>
        </label>
      ))}
    </div>
  );
}
