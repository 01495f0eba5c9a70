import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { Group, Panel, Separator, useDefaultLayout } from "react-resizable-panels";
import { preparePlanner } from "../store/planning";
import { followDocument } from "../store/playback";
import { preferences } from "../store/theme";
import { CastList } from "../storyboard/cast-list";
import { DragGhost } from "../storyboard/drag-ghost";
import { EventPalette } from "../storyboard/event-palette";
import { Inspector } from "../storyboard/inspector/inspector";
import { Storyboard } from "../storyboard/storyboard";
import { Boundary } from "../ui/boundary";
import { Dialogs } from "./dialogs";
import { useShortcuts } from "./shortcuts";
import { TopBar } from "./top-bar";

const Preview = lazy(async () => ({ default: (await import("../preview/preview")).Preview }));

followDocument();

interface Part {
  name: string;
  size?: string;
  least: number;
  content: ReactNode;
}

/** Panels side by side or stacked, whose sizes are remembered. */
function Split({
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

const LIBRARY: Part[] = [
  { name: "event list", size: "54%", least: 120, content: <EventPalette /> },
  { name: "cast list", least: 120, content: <CastList /> },
];

const STAGE: Part[] = [
  {
    name: "preview",
    size: "64%",
    least: 200,
    content: (
      <Suspense>
        <Preview />
      </Suspense>
    ),
  },
  { name: "inspector", least: 100, content: <Inspector /> },
];

const COLUMNS: Part[] = [
  {
    name: "library",
    size: "17.5%",
    least: 190,
    content: <Split id="library" orientation="vertical" parts={LIBRARY} />,
  },
  { name: "storyboard", least: 320, content: <Storyboard /> },
  { name: "stage", size: "41%", least: 300, content: <Split id="stage" orientation="vertical" parts={STAGE} /> },
];

export function Studio(): ReactNode {
  useShortcuts();
  useEffect(preparePlanner, []);
  return (
    <div className="pane">
      <TopBar />
      <main className="workspace">
        <Split id="columns" orientation="horizontal" parts={COLUMNS} />
      </main>
      <DragGhost />
      <Dialogs />
    </div>
  );
}
