import { RotateCw, TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button, Empty } from "../ui/index.ts";

/** Catches a screen that failed to draw, or whose script is gone because the service was upgraded. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    const reload = (
      <Button variant="primary" icon={RotateCw} onClick={() => location.reload()}>
        Reload
      </Button>
    );
    return (
      <Empty icon={TriangleAlert} tone="warn" title="This could not be shown" action={reload}>
        The connection may have dropped, or Sayso was upgraded while the page was open.
      </Empty>
    );
  }
}
