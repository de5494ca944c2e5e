// The API reference at /docs: a viewer of /openapi.json that needs no network.
import { createRoot } from 'react-dom/client';
import { fetchDocument } from '../api/client';
import { toProblem } from '../api/problem';
import { parseJson } from '../json/text';
import { Brand } from '../ui/Brand';
import { Notice } from '../ui/Notice';
import { ThemeButton } from '../ui/ThemeButton';
import './docs.css';
import type { Document } from './document';
import { Reference } from './Reference';

const content = await fetchDocument().then(
  (text) => <Reference document={parseJson(text) as unknown as Document} />,
  (error: unknown) => (
    <Notice variant="warn" title="The API’s document could not be loaded">
      {toProblem(error).message} Then reload this page.
    </Notice>
  ),
);

createRoot(document.getElementById('root') as HTMLElement).render(
  <>
    <header className="top">
      <div className="bar">
        <a className="brand" href="/">
          <Brand />
        </a>
        <span className="docs-title">API reference</span>
        <div className="bar-end">
          <a className="button quiet" href="/openapi.json">
            openapi.json
          </a>
          <a className="button quiet" href="/openapi.yaml">
            openapi.yaml
          </a>
          <ThemeButton />
        </div>
      </div>
    </header>
    <main className="page">{content}</main>
  </>,
);
