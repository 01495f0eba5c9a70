import type { ReactNode } from "react";
import { Group, Panel, Separator, useDefaultLayout } from "react-resizable-panels";
import { preferences } from "../view/theme";
import { Boundary } from "./boundary";

export interface Part {
  name: string;
  size?: string;
  least: number;
  content: ReactNode;
}

/** Panels side by side or stacked, whose sizes are remembered. */
export function Split({
  id,
  orientation,
  parts,
}: {
  id: string;
  orientation: "horizontal" | "vertical";
  parts: Part[];
}): ReactNode {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id: `beatwright.${id}`, storage: preferences });
  return (
    <Group orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      {parts.flatMap(({ name, size, least, content }, i) => [
        i > 0 && <Separator key={`before ${name}`} className="separator" aria-label={`Resize the ${name}`} />,
        <Panel key={name} id={name.replaceAll(" ", "-")} defaultSize={size} minSize={least}>
          <Boundary name={name}>{content}</Boundary>
        </Panel>,
      ])}
    </Group>
  );
}
