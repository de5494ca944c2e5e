import { CircleAlert } from 'lucide-react';

export function ErrorList({ errors }: { errors: string[] }) {
  return [...new Set(errors)].map((error) => (
    <p className="message bad" role="alert" key={error}>
      <CircleAlert />
      {error}
    </p>
  ));
}
