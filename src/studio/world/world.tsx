import type { ReactNode } from "react";
import { Segments } from "../forms/fields";
import { type Part, Split } from "../ui/split";
import { showWorldView, useView } from "../view/view";
import { Library } from "./library";
import { Outline } from "./life/outline";
import { Outliner } from "./outliner";
import { Details } from "./pages/details";
import { Scene } from "./scene/scene";
import "./life/life.css";
import "./world.css";

const LISTS: Part[] = [
  { name: "library", size: "62%", least: 120, content: <Library /> },
  { name: "scene list", least: 100, content: <Outliner /> },
];

const VIEWS = [
  ["things", "Things"],
  ["life", "Daily life"],
] as const;

function Lists(): ReactNode {
  const view = useView(({ worldView }) => worldView);
  return (
    <div className="pane">
      <div className="bar world-views">
        <Segments label="Views of the world" value={view} options={VIEWS} onChange={(next) => showWorldView(next)} />
      </div>
      <div className="workspace">
        {view === "life" ? <Outline /> : <Split id="world-lists" orientation="vertical" parts={LISTS} />}
      </div>
    </div>
  );
}

const COLUMNS: Part[] = [
  {
    name: "lists",
    size: "17.5%",
    least: 190,
    content: <Lists />,
  },
  { name: "scene", least: 420, content: <Scene /> },
  { name: "details", size: "25%", least: 320, content: <Details /> },
];

export const World = (): ReactNode => <Split id="world" orientation="horizontal" parts={COLUMNS} />;
