import "@xyflow/react/dist/base.css";
import { type ComponentType, createElement, type ReactNode, useEffect, useState } from "react";
import { useDocument } from "../document/document";
import { Handover } from "../handover/handover";
import { keepChecking } from "../jobs/checks";
import { usePlayback } from "../run/playback";
import { Boundary } from "../ui/boundary";
import "../ui/canvas.css";
import { useGuide } from "../view/guide";
import { reportFailure } from "../view/notices";
import { openDialog, useView, type Workspace } from "../view/view";
import { Deletion } from "./deletion";
import { Dialogs } from "./dialogs";
import { DragGhost } from "./drag-ghost";
import { Guide } from "./guide";
import { ChangedFile, OpenConflicts } from "./merge-bars";
import { PackDialogs } from "./pack-dialogs";
import { Problems } from "./problems";
import { useShortcuts } from "./shortcuts";
import { TopBar } from "./top-bar";

const LOADERS: Record<Workspace, () => Promise<ComponentType>> = {
  story: async () => (await import("./story")).Story,
  world: async () => (await import("../world/world")).World,
  play: async () => (await import("../play/play")).Play,
  generate: async () => (await import("../generate/generate")).Generate,
};

/** Loads a workspace when it is first shown. Suspense would hold it back for a further 300 ms. */
function Shown({ workspace }: { workspace: Workspace }): ReactNode {
  const [loaded, setLoaded] = useState<Partial<Record<Workspace, ComponentType>>>({});
  const component = loaded[workspace];
  useEffect(() => {
    if (component) return;
    LOADERS[workspace]().then(
      (next) => setLoaded((known) => ({ ...known, [workspace]: next })),
      (error: unknown) => reportFailure("That workspace could not be loaded. Reload the page to try again", error),
    );
  }, [workspace, component]);
  return (
    <Boundary name="workspace" key={workspace}>
      {component ? createElement(component) : <div data-loading />}
    </Boundary>
  );
}

export function Studio(): ReactNode {
  const workspace = useView((view) => view.workspace);
  const showsProblems = useView((view) => view.showsProblems);
  const restarts = usePlayback((playback) => playback.restarts);
  const isGuided = useGuide(({ project }) => project === useDocument.getState().key);
  useShortcuts();
  useEffect(keepChecking, []);
  return (
    <div className="pane">
      <TopBar />
      <ChangedFile />
      <OpenConflicts />
      {isGuided && workspace === "story" && <Guide />}
      <main className="workspace">
        <Shown key={restarts} workspace={workspace} />
      </main>
      <Boundary name="list of problems">{showsProblems && <Problems />}</Boundary>
      <DragGhost />
      <Boundary name="dialog" onRetry={() => openDialog(undefined)}>
        <Dialogs />
        <Handover />
        <Deletion />
        <PackDialogs />
      </Boundary>
    </div>
  );
}
