import { createStore, useStore } from '../store';
import { StatusIcon } from './StatusIcon';

const message = createStore('');
let timer: ReturnType<typeof setTimeout> | undefined;

/** Displays the success message `text` for 6 seconds. */
export function showToast(text: string): void {
  message.set(text);
  clearTimeout(timer);
  timer = setTimeout(() => message.set(''), 6000);
}

export function Toast() {
  const text = useStore(message);
  return (
    <div role="status">
      {text && (
        <p className="toast">
          <StatusIcon variant="good" />
          {text}
        </p>
      )}
    </div>
  );
}
