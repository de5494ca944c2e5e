import { ChevronRight } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { Link } from 'wouter';

interface PageProps {
  title: string;
  /** The ancestor pages, as [label, URL] pairs. */
  breadcrumbs?: [string, string][];
  badge?: ReactNode;
  subtitle?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, breadcrumbs, badge, subtitle, actions, children }: PageProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  // If navigation removed the focused element, focus the heading for keyboard and screen reader users.
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  useEffect(() => {
    document.title = `${title} · Bridge`;
  }, [title]);
  return (
    <>
      {breadcrumbs && (
        <nav className="trail" aria-label="Breadcrumb">
          {breadcrumbs.map(([label, address]) => (
            <span key={address}>
              <Link href={address}>{label}</Link>
              <ChevronRight />
            </span>
          ))}
        </nav>
      )}
      <div className="page-head">
        <div>
          <div className="page-title">
            <h1 ref={heading} tabIndex={-1}>
              {title}
            </h1>
            {badge}
          </div>
          {subtitle && <p className="subtitle">{subtitle}</p>}
        </div>
        {actions && <div className="actions">{actions}</div>}
      </div>
      <div className="stack">{children}</div>
    </>
  );
}
