import { LoaderCircle, type LucideIcon } from 'lucide-react';
import { useId, type ComponentProps } from 'react';
import { Link } from 'wouter';
import { joinClassNames } from './classNames';

interface Props extends Omit<ComponentProps<'button'>, 'disabled'> {
  variant?: 'primary' | 'danger' | 'quiet';
  small?: boolean;
  icon?: LucideIcon;
  busy?: boolean;
  /** If set, the button is rendered as a link to this route. */
  to?: string;
  /** Disables the button and is its tooltip. The button stays focusable, so that keyboard users can read it. */
  disabledReason?: string;
}

export function Button({ variant, small, icon, busy, to, disabledReason, children, onClick, ...rest }: Props) {
  const id = useId();
  const Icon = busy ? LoaderCircle : icon;
  const className = joinClassNames('button', variant, small && 'small', !children && 'icon-only');
  const content = (
    <>
      {Icon && <Icon className={joinClassNames(busy && 'spin')} />}
      {children}
    </>
  );
  if (to && !disabledReason) {
    return (
      <Link className={className} href={to} aria-label={rest['aria-label']}>
        {content}
      </Link>
    );
  }
  const isDisabled = Boolean(disabledReason) || busy;
  // The second click of a double click is ignored: it targeted the element previously at this position.
  const isCommitAction = variant === 'primary' || variant === 'danger';
  return (
    <span className="with-tip">
      <button
        type="button"
        {...rest}
        className={className}
        aria-disabled={isDisabled}
        aria-describedby={disabledReason && id}
        onClick={(event) =>
          isDisabled || (isCommitAction && event.detail > 1) ? event.preventDefault() : onClick?.(event)
        }
      >
        {content}
      </button>
      {disabledReason && (
        <span className="tip" role="tooltip" id={id}>
          {disabledReason}
        </span>
      )}
    </span>
  );
}
