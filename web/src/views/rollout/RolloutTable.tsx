import type { ReactNode } from 'react';

/** The table of a plan or a rollout, in execution order. */
export function RolloutTable(props: { label: string; summary?: string; columns: string[]; children: ReactNode }) {
  return (
    <div className="table-frame">
      <table className="instances rollout" aria-label={props.label}>
        {props.summary && <caption>{props.summary}</caption>}
        <thead>
          <tr>
            {['Instance', 'Version', ...props.columns].map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>{props.children}</tbody>
      </table>
    </div>
  );
}
