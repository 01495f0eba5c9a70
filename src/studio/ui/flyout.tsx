import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { leaveEscapeToField } from "./keys";

interface Props {
  label: string;
  className: string;
  align?: "start" | "end";
  children: ReactNode;
}

/** What opens beside the trigger of a popover. */
export const Flyout = ({ label, className, align = "end", children }: Props): ReactNode => (
  <Popover.Portal>
    <Popover.Content
      className={`popup ${className}`}
      aria-label={label}
      align={align}
      sideOffset={4}
      collisionPadding={8}
      onEscapeKeyDown={leaveEscapeToField}
    >
      {children}
    </Popover.Content>
  </Popover.Portal>
);
