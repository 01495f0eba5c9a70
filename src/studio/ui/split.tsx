import { createContext, type ReactNode, type RefObject, use, useEffect } from "react";
import {
  Group,
  Panel,
  type PanelImperativeHandle,
  Separator,
  useDefaultLayout,
  usePanelRef,
} from "react-resizable-panels";
import { preferences } from "../view/preferences";
import { Boundary } from "./boundary";

export interface Part {
  name: string;
  size?: string;
  least: number;
  content: ReactNode;
}

/** The nearest panel, if it is one of a stack. */
const StackedPanel = createContext<RefObject<PanelImperativeHandle | null> | undefined>(undefined);

/** Makes the panel around it at least so tall while it is shown, and then gives the room back, unless it was resized by hand. */
export function useHeight(pixels: number): void {
  const panel = use(StackedPanel);
  useEffect(() => {
    const before = pixels > 0 ? panel?.current?.getSize() : undefined;
    if (!panel || !before || before.inPixels >= pixels) return undefined;
    panel.current?.resize(pixels);
    // Asked anew each time, since the panel may have gone with its workspace.
    const share = (): number | undefined => panel.current?.getSize().asPercentage;
    const giveBack = (): void => panel.current?.resize(`${before.asPercentage}%`);
    const given = share();
    return () => (share() === given ? giveBack() : undefined);
  }, [panel, pixels]);
}

function SplitPanel({ name, size, least, content, isStacked }: Part & { isStacked: boolean }): ReactNode {
  const panel = usePanelRef();
  return (
    <Panel id={name.replaceAll(" ", "-")} panelRef={panel} defaultSize={size} minSize={least}>
      <StackedPanel value={isStacked ? panel : undefined}>
        <Boundary name={name}>{content}</Boundary>
      </StackedPanel>
    </Panel>
  );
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
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: `beatwright.${id}`,
    storage: preferences,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      {parts.flatMap((part, i) => [
        i > 0 && <Separator key={`before ${part.name}`} className="separator" aria-label={`Resize the ${part.name}`} />,
        <SplitPanel key={part.name} {...part} isStacked={orientation === "vertical"} />,
      ])}
    </Group>
  );
}
