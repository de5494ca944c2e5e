import { X } from 'lucide-react';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { Button } from './Button';
import { joinClassNames } from './classNames';

interface Props {
  title: string;
  /** The namespace of the dialog's object, because names are unique only within a namespace. */
  namespace?: string;
  wide?: boolean;
  onClose: () => void;
  /** If set, the dialog cannot be closed, as during a request that cannot be cancelled. */
  closeDisabledReason?: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. The browser traps the focus. */
export function Dialog({ title, namespace, wide, onClose, closeDisabledReason, actions, children }: Props) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('input[type="text"]')?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      className={joinClassNames('dialog', wide && 'wide')}
      aria-labelledby={id}
      onCancel={(event) => closeDisabledReason && event.preventDefault()}
      onClose={() => (closeDisabledReason ? dialog.current?.showModal() : onClose())}
    >
      <div className="dialog-head">
        <h2 id={id}>{title}</h2>
        <Button
          small
          variant="quiet"
          icon={X}
          aria-label="Close"
          disabledReason={closeDisabledReason}
          onClick={onClose}
        />
      </div>
      <div className="dialog-body stack">
        {namespace && (
          <p className="muted">
            In the namespace <strong>{namespace}</strong>
          </p>
        )}
        {children}
      </div>
      {actions && <div className="dialog-foot actions">{actions}</div>}
    </dialog>
  );
}
