import { Component, type ReactNode } from 'react';
import { toProblem } from '../../api/problem';
import { Button } from '../../ui/Button';
import { Notice } from '../../ui/Notice';

/** Catches a render error in one screen, so that it does not unmount the whole web UI. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(thrown: unknown) {
    return { error: toProblem(thrown) };
  }

  override render() {
    if (!this.state.error) return this.props.children;
    return (
      <Notice
        variant="bad"
        title="This screen could not be shown"
        action={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        That is a bug in Bridge, and any draft is kept. For a bug report: {this.state.error.message}
      </Notice>
    );
  }
}
