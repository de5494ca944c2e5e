import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Stored } from '../../api/types';

/**
 * The review as an entry in the browser's history, so that Back leads from it to the editor. The entry has the
 * editor's address, because only the Review button can open a review: a reload shows the editor.
 */
export function useReviewStep() {
  /** The cluster state when the review opened, or undefined while the review is closed. */
  const [reviewing, setReviewing] = useState<Stored>();
  useEffect(() => {
    const handlePopState = ({ state }: PopStateEvent) => {
      if (state === 'editor') flushSync(() => setReviewing(undefined));
    };
    addEventListener('popstate', handlePopState);
    return () => removeEventListener('popstate', handlePopState);
  }, []);

  function openReview(stored: Stored) {
    if (history.state !== 'review') {
      history.replaceState('editor', '');
      history.pushState('review', '');
    }
    setReviewing(stored);
  }

  /** Resolves once the editor is on the screen again. */
  async function closeReview() {
    if (history.state !== 'review') {
      flushSync(() => setReviewing(undefined));
      return;
    }
    // The entry is cleared first, so that a second click cannot go back twice.
    history.replaceState(null, '');
    history.back();
    await new Promise((resolve) => addEventListener('popstate', resolve, { once: true }));
  }
  return { reviewing, openReview, closeReview };
}
