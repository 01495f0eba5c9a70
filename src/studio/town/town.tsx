import { type ComponentType, type ReactNode, useEffect } from "react";
import type { Id } from "../../engine/model/ids";
import { rowAt, type TableName } from "../../engine/model/tables";
import { useDocument } from "../document/document";
import { keepRunning } from "../run/town";
import { type Part, Split } from "../ui/split";
import { useView } from "../view/view";
import { Charts } from "./charts";
import { DrivePage } from "./drive-page";
import { IntentionPage } from "./intention-page";
import { MembraneDiagram } from "./membrane-diagram";
import { Outline } from "./outline";
import { PersonPage } from "./person-page";
import { RoutinePage } from "./routine-page";
import { Scene } from "./scene";
import { TownPage } from "./town-page";
import "./town.css";

const PAGES: Partial<Record<TableName, ComponentType<{ id: Id }>>> = {
  objects: PersonPage,
  kinds: RoutinePage,
  facts: DrivePage,
  intentions: IntentionPage,
};

function Details(): ReactNode {
  const picked = useView((view) => view.picked.town.at(-1));
  const exists = useDocument(({ project }) => picked !== undefined && rowAt(project, picked) !== undefined);
  const Shown = exists && picked && PAGES[picked.table];
  return (
    <section className="pane" aria-label="Details">
      {Shown ? <Shown key={picked.table} id={picked.id} /> : <TownPage />}
    </section>
  );
}

const BELOW: Part[] = [
  { name: "membrane", size: "52%", least: 240, content: <MembraneDiagram /> },
  { name: "charts", least: 300, content: <Charts /> },
];

const MIDDLE: Part[] = [
  { name: "running town", size: "72%", least: 220, content: <Scene /> },
  { name: "readings", least: 150, content: <Split id="town-below" orientation="horizontal" parts={BELOW} /> },
];

const COLUMNS: Part[] = [
  { name: "outline", size: "14%", least: 180, content: <Outline /> },
  { name: "middle", least: 560, content: <Split id="town-middle" orientation="vertical" parts={MIDDLE} /> },
  { name: "details", size: "24%", least: 320, content: <Details /> },
];

export function Town(): ReactNode {
  useEffect(keepRunning, []);
  return <Split id="town" orientation="horizontal" parts={COLUMNS} />;
}
