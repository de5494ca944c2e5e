import type { ComponentProps } from 'react';

interface Props extends Omit<ComponentProps<'button'>, 'onToggle'> {
  checked: boolean;
  onToggle: (checked: boolean) => void;
}

export function Switch({ checked, onToggle, ...rest }: Props) {
  return (
    <button
      type="button"
      role="switch"
      className="switch"
      aria-checked={checked}
      onClick={() => onToggle(!checked)}
      {...rest}
    />
  );
}
