import { Button } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { Component, type ReactNode } from "react";

import { Notice } from "./Notice";

export class ErrorBoundary extends Component<{ children: ReactNode }> {
  state = { hasFailed: false };

  static getDerivedStateFromError() {
    return { hasFailed: true };
  }

  render() {
    if (!this.state.hasFailed) return this.props.children;
    return (
      <Notice icon={IconAlertTriangle} title="This page ran into a problem" message="Your projects are not affected.">
        <Button onClick={() => location.reload()}>Reload</Button>
      </Notice>
    );
  }
}
