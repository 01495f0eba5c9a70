import type { ReactNode } from "react";
import { Segments } from "../forms/fields";
import { type Part, Split } from "../ui/split";
import { CheckPanel } from "./check-panel";
import { Costs } from "./costs";
import { useInsight } from "./insight";
import { Lanes } from "./lanes";
import { Matrix } from "./matrix";
import { Meters } from "./meters";
import { Scene } from "./scene";
import { Settings } from "./settings";
import { SwitchList } from "./switch-list";
import "./levels.css";

const TABS = [
  ["refinement", "Refinement"],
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
      {tab === "refinement" ? <Lanes /> : tab === "matrix" ? <Matrix /> : <CheckPanel />}
    </section>
  );
}

const MIDDLE: Part[] = [
  { name: "running world", size: "60%", least: 220, content: <Scene /> },
  { name: "workings", least: 140, content: <Workings /> },
];

const COLUMNS: Part[] = [
  {
    name: "switching",
    size: "21%",
    least: 280,
    content: (
      <section className="pane" aria-label="Switching">
        <div className="bar">
          <h2>Levels of detail</h2>
        </div>
        <div className="scroll page">
          <Meters />
          <Settings />
        </div>
      </section>
    ),
  },
  { name: "middle", least: 400, content: <Split id="levels-middle" orientation="vertical" parts={MIDDLE} /> },
  {
    name: "record",
    size: "19%",
    least: 240,
    content: (
      <section className="pane" aria-label="Record">
        <div className="page">
          <Costs />
        </div>
        <SwitchList />
      </section>
    ),
  },
];

export const Levels = (): ReactNode => <Split id="levels" orientation="horizontal" parts={COLUMNS} />;
