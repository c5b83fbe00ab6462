import { Component, type ReactNode } from "react";
import { warn } from "../host-page.ts";

/** What cannot be drawn, such as a part from a newer server, must not break the rest, or reach the page as an error. */
export class ErrorBoundary extends Component<{ fallback?: ReactNode; children: ReactNode }> {
  override state = { hasFailed: false };

  override componentDidCatch(error: unknown): void {
    warn(`part of the panel could not be drawn: ${error}`);
    this.setState({ hasFailed: true });
  }

  override render(): ReactNode {
    return this.state.hasFailed ? this.props.fallback : this.props.children;
  }
}
