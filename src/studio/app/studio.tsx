import "@xyflow/react/dist/base.css";
import { type ComponentType, lazy, type ReactNode, Suspense, useEffect } from "react";
import { keepChecking } from "../store/checks";
import { useView, type Workspace } from "../store/view";
import { Boundary } from "../ui/boundary";
import { Deletion } from "./deletion";
import { Dialogs } from "./dialogs";
import { DragGhost } from "./drag-ghost";
import { PackDialogs } from "./pack-dialogs";
import { Problems } from "./problems";
import { useShortcuts } from "./shortcuts";
import { TopBar } from "./top-bar";
import "../ui/canvas.css";

const WORKSPACES: Record<Workspace, ComponentType> = {
  story: lazy(async () => ({ default: (await import("./story")).Story })),
  world: lazy(async () => ({ default: (await import("../world/world")).World })),
  facts: lazy(async () => ({ default: (await import("../world/facts/facts")).Facts })),
  events: lazy(async () => ({ default: (await import("../behavior/events")).Events })),
};

export function Studio(): ReactNode {
  const [workspace, showsProblems] = [useView((view) => view.workspace), useView((view) => view.showsProblems)];
  const Shown = WORKSPACES[workspace];
  useShortcuts();
  useEffect(keepChecking, []);
  return (
    <div className="pane">
      <TopBar />
      <main className="workspace">
        <Boundary name="workspace" key={workspace}>
          <Suspense>
            <Shown />
          </Suspense>
        </Boundary>
      </main>
      {showsProblems && <Problems />}
      <DragGhost />
      <Dialogs />
      <Deletion />
      <PackDialogs />
    </div>
  );
}
