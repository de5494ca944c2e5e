interface Props<T> {
  label: string;
  options: { id: T; label: string; count?: number }[];
  value: T;
  onChange: (id: T) => void;
}

/** A segmented control: a group of toggle buttons, of which `value` is pressed. */
export function Segments<T extends string>({ label, options, value, onChange }: Props<T>) {
  return (
    <div className="segments" role="group" aria-label={label}>
      {options.map((option) => (
        <button type="button" key={option.id} aria-pressed={option.id === value} onClick={() => onChange(option.id)}>
          {option.label}
          {option.count !== undefined && <span className="count">{option.count.toLocaleString('en')}</span>}
        </button>
      ))}
    </div>
  );
}
