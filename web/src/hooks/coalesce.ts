/** Returns a trigger for `task`. Calls made during a run, or in the `delayMs` after it, cause one further run. */
export function coalesceCalls(task: () => Promise<unknown>, delayMs: number): () => void {
  let pendingCount = 0;
  const runPending = async () => {
    while (pendingCount > 0) {
      pendingCount = 1;
      await task();
      await new Promise((resolve) => setTimeout(resolve, delayMs));
      pendingCount--;
    }
  };
  return () => {
    pendingCount++;
    if (pendingCount === 1) void runPending();
  };
}
