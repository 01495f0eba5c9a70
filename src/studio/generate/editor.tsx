import type { ReactNode } from "react";
import { Split } from "../ui/split";

/** A list, the page of what is chosen in it, and its samples. */
export function Editor({ list, page, samples }: Record<"list" | "page" | "samples", ReactNode>): ReactNode {
  return (
    <Split
      id="generation-editor"
      orientation="horizontal"
      parts={[
        { name: "list", size: "23%", least: 200, content: list },
        { name: "page", least: 520, content: page },
        { name: "samples", size: "28%", least: 240, content: samples },
      ]}
    />
  );
}
