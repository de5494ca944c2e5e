import { ExternalLink } from 'lucide-react';

export function ReadMore({ link, children = 'Read more' }: { link?: string; children?: string }) {
  return (
    link?.startsWith('https://') && (
      <>
        {' '}
        <a className="read-more" href={link} target="_blank" rel="noreferrer">
          {children} <ExternalLink />
        </a>
      </>
    )
  );
}
