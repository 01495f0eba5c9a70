import { Tooltip } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { showKeys } from "./keys";

export function Hint({ text, keys, children }: { text: string; keys?: string; children: ReactElement }): ReactNode {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tooltip" sideOffset={6}>
          {text}
          {keys && <kbd>{showKeys(keys)}</kbd>}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
