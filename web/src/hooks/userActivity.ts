/** Calls `listener` on each focus, pointerdown and keydown event. Returns the unsubscribe function. */
export function onUserActivity(listener: () => void): () => void {
  const subscription = new AbortController();
  for (const type of ['focus', 'pointerdown', 'keydown']) addEventListener(type, listener, subscription);
  return () => subscription.abort();
}
