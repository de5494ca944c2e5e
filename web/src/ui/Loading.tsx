import { LoaderCircle } from 'lucide-react';

export function Loading() {
  return (
    <p className="loading" role="status">
      <LoaderCircle className="spin" />
      Loading…
    </p>
  );
}
