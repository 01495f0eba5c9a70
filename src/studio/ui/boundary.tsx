import { Component, type ReactNode } from "react";

interface Props {
  name: string;
  onRetry?: () => void;
  children: ReactNode;
}

/** Keeps a fault in one panel from taking the others, and the document, with it. */
export class Boundary extends Component<Props, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (error === undefined) return this.props.children;
    return (
      <div className="empty" role="alert">
        <strong>The {this.props.name} stopped working.</strong>
        <p>Your project is unharmed. {error instanceof Error && error.message}</p>
        <button
          className="button outlined"
          onClick={() => [this.props.onRetry?.(), this.setState({ error: undefined })]}
        >
          Try again
        </button>
      </div>
    );
  }
}
