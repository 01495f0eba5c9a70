import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { RouteWish } from "../../../engine/story/routes";
import type { Exported } from "../../../formats/pddl/write-pddl";
import { useDocument } from "../../document/document";
import { download } from "../../storage/pickers";
import { useView } from "../../view/view";
import { Alternatives } from "./alternatives";
import type { Question } from "./asking-modal";
import { ConditionDialog } from "./condition-dialog";
import { WhoKnowsWhat } from "./knowledge-chart";
import { RouteModal } from "./route-modal";
import { Steering } from "./steering";
import { TraceView } from "./trace-view";
import "./planning.css";

const askForPddl =
  (wish: RouteWish = {}): Question<Exported> =>
  (remote, { id, arc }) =>
    remote.pddl(id, arc, wish, useDocument.getState().project.name);

const askForOutline =
  (wish: RouteWish = {}): Question<[name: string, text: string]> =>
  async (remote, { id, arc }) => [`${id}.outline`, await remote.outline(id, arc, wish)];

function OutlineExport(): ReactNode {
  return (
    <RouteModal title="Export as an outline" question={askForOutline}>
      {([name, text]) => (
        <div className="actions">
          <button className="button primary" onClick={() => download(name, new Blob([text]))}>
            <Download size={16} aria-hidden /> {name}
          </button>
        </div>
      )}
    </RouteModal>
  );
}

function PddlExport(): ReactNode {
  return (
    <RouteModal title="Export as PDDL" question={askForPddl}>
      {(exported) => (
        <>
          <p>Your own beats of this arc are compiled in, so a plan for this problem is a completion of the story.</p>
          {exported.notes.map((note) => (
            <p key={note} className="muted">
              {note}
            </p>
          ))}
          <div className="actions">
            {(["domain", "problem"] as const).map((half) => (
              <button
                key={half}
                className="button primary"
                onClick={() => download(`${half}.pddl`, new Blob([exported[half]]))}
              >
                <Download size={16} aria-hidden /> {half}.pddl
              </button>
            ))}
          </div>
        </>
      )}
    </RouteModal>
  );
}

export function PlanningDialogs(): ReactNode {
  const dialog = useView((view) => view.dialog);
  if (dialog === "alternatives") return <Alternatives />;
  if (dialog === "trace") return <TraceView />;
  if (dialog === "knowledge") return <WhoKnowsWhat />;
  if (dialog === "steering") return <Steering />;
  if (dialog === "condition" || dialog === "reach") return <ConditionDialog isNew={dialog === "reach"} />;
  if (dialog === "outline") return <OutlineExport />;
  return dialog === "pddl" && <PddlExport />;
}
