import { useEffect, useState } from 'react';

/** Returns true for the first `durationMs` after the component mounts. */
export function useRecentlyMounted(durationMs: number): boolean {
  const [isRecent, setIsRecent] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setIsRecent(false), durationMs);
    return () => clearTimeout(timer);
  }, [durationMs]);
  return isRecent;
}
