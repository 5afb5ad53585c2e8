import { Component, type ReactNode } from "react";
import { Failure } from "../ui/states";

/** Replaces the blank page that a rendering error would leave. */
export class CrashBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <Failure title="Something broke" message={error.message} onRetry={() => location.reload()} />
    );
  }
}
