import type { ReactNode } from "react";
import { commandFor } from "../commands/commands";
import { CommandButton } from "../ui/command-button";
import { type Part, Split } from "../ui/split";
import { type Section, SECTIONS, useView } from "../view/view";
import { ActionList, Events } from "./events/events";
import { FactList, Facts } from "./facts/facts";
import { KindList } from "./kind-list";
import { Library } from "./library";
import { CrowdList } from "./life/crowd-list";
import "./life/life.css";
import { RoutineList } from "./life/routine-list";
import { Outliner } from "./outliner";
import { Details } from "./pages/details";
import { Scene } from "./scene/scene";
import "./world.css";

const SCENE_LISTS: Part[] = [
  { name: "library", size: "58%", least: 120, content: <Library /> },
  { name: "scene list", least: 100, content: <Outliner /> },
];

const LISTS: Record<Section, ReactNode> = {
  scene: <Split id="world-lists" orientation="vertical" parts={SCENE_LISTS} />,
  kinds: <KindList />,
  facts: <FactList />,
  events: <ActionList />,
  routines: <RoutineList />,
  crowds: <CrowdList />,
};

function Navigator(): ReactNode {
  const section = useView((view) => view.section);
  return (
    <div className="pane">
      <nav className="world-sections" aria-label="Sections of the world">
        {SECTIONS.map((each) => (
          <CommandButton key={each} command={commandFor(each)} look="plain" pressed={each === section} />
        ))}
      </nav>
      <div className="workspace">{LISTS[section]}</div>
    </div>
  );
}

const BESIDE_SCENE: Part[] = [
  { name: "scene", least: 420, content: <Scene /> },
  { name: "details", size: "30%", least: 320, content: <Details /> },
];

/** The sections that show the scene share one, so that the camera stays where it is. */
function Editor(): ReactNode {
  const section = useView((view) => view.section);
  if (section === "facts") return <Facts />;
  return section === "events" ? <Events /> : <Split id="scene" orientation="horizontal" parts={BESIDE_SCENE} />;
}

const COLUMNS: Part[] = [
  { name: "navigator", size: "17.5%", least: 200, content: <Navigator /> },
  { name: "editor", least: 760, content: <Editor /> },
];

export const World = (): ReactNode => <Split id="world-columns" orientation="horizontal" parts={COLUMNS} />;
