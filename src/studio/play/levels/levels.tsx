import { type ReactNode, useEffect } from "react";
import { Segments } from "../../forms/fields";
import type { Panels } from "../panels";
import { MembraneDiagram } from "../people/membrane-diagram";
import { CheckPanel } from "./check-panel";
import { Costs } from "./costs";
import { followInsight, useInsight } from "./insight";
import { Lanes } from "./lanes";
import { Matrix } from "./matrix";
import { Meters } from "./meters";
import { Settings } from "./settings";
import { SwitchList } from "./switch-list";
import "./levels.css";

const TABS = [
  ["refinement", "Refinement"],
  ["areas", "Area tree"],
  ["matrix", "What each level holds"],
  ["check", "Consistency"],
] as const;

function Workings(): ReactNode {
  const tab = useInsight((insight) => insight.tab);
  return (
    <section className="pane" aria-label="Workings">
      <div className="bar">
        <Segments
          label="What to show"
          value={tab}
          options={TABS}
          onChange={(next) => useInsight.setState({ tab: next })}
        />
      </div>
      {tab === "refinement" && <Lanes />}
      {tab === "areas" && (
        <div className="workspace">
          <MembraneDiagram />
        </div>
      )}
      {tab === "matrix" && <Matrix />}
      {tab === "check" && <CheckPanel />}
    </section>
  );
}

const Switching = (): ReactNode => (
  <section className="pane" aria-label="Switching">
    <div className="bar">
      <h2>Levels of detail</h2>
    </div>
    <div className="scroll page">
      <Meters />
      <Settings />
    </div>
  </section>
);

function Record(): ReactNode {
  useEffect(followInsight, []);
  return (
    <section className="pane" aria-label="Record">
      <div className="page">
        <Costs />
      </div>
      <SwitchList />
    </section>
  );
}

export const LEVELS: Panels = {
  left: { name: "switching", size: "21%", least: 280, content: <Switching /> },
  below: { name: "workings", size: "38%", least: 140, content: <Workings /> },
  right: { name: "record", size: "19%", least: 240, content: <Record /> },
};
