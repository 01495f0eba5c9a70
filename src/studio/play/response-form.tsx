import { Clapperboard, Pencil, Trash } from "lucide-react";
import type { ReactNode } from "react";
import { addArc, storiesOf } from "../../engine/model/arcs";
import { type Answer, setResponse } from "../../engine/model/branch-edits";
import { type Id, lookup } from "../../engine/model/ids";
import { type Response, USUAL_PLAY } from "../../engine/model/play";
import type { Arc } from "../../engine/model/project";
import { editBoard, newEnding } from "../commands/board-edits";
import { openOnBoard } from "../commands/navigation";
import { useProject } from "../document/derived";
import { transact } from "../document/edits";
import { Gesture } from "../document/gesture";
import { EndingFields, EndingPicker } from "../forms/beat-form";
import { Line, Segments, Select, TextField } from "../forms/fields";

interface Props {
  arc: Id;
  /** Which of the arc's responses it edits. Without one, it makes one with that scope. */
  index: number | undefined;
  scope: Omit<Response, keyof Answer | "id">;
  /** The planner's repair, which can be made into an arc to edit. */
  draft?: Arc;
}

export function ResponseForm({ arc, index, scope, draft }: Props): ReactNode {
  const project = useProject();
  const response = index === undefined ? undefined : lookup(project.arcs, arc)?.responses?.at(index);
  const { repair, line, ending } = response ?? {};
  const answer = (next?: Answer): void =>
    editBoard("Answer a conflict", (board) => setResponse(board, index, scope, next), arc);
  const sort = ending !== undefined ? "ending" : line === undefined ? "accommodate" : "interfere";
  function setSort(next: typeof sort): void {
    if (next === sort) return;
    if (next === "accommodate") answer({});
    else if (next === "interfere") answer({ line: project.play?.refusal ?? USUAL_PLAY.refusal });
    else new Gesture().run(() => answer({ ending: Object.keys(project.endings).at(0) ?? newEnding() }));
  }
  function editDraft({ label, beats, assumes }: Arc): void {
    new Gesture().run(() => {
      const made = transact("Edit a repair", (document) => {
        const id = addArc(document, label, beats);
        if (assumes?.length) document.arcs[id].assumes = assumes;
        return id;
      });
      answer({ repair: made });
      openOnBoard({ arc: made });
    });
  }
  const own = storiesOf(project).filter(([id, { trigger }]) => id !== arc && trigger === undefined);
  const sorts = [
    ["accommodate", scope.interaction === undefined ? "Go on without them" : "Accommodate"],
    ["interfere", "Interfere"],
    ["ending", "Go to an ending"],
  ] as const;
  return (
    <>
      <Segments
        label="The story's answer"
        value={sort}
        options={sorts.filter(([each]) => each !== "interfere" || scope.interaction !== undefined)}
        onChange={setSort}
      />
      {sort === "accommodate" && (
        <>
          <Line label="Repair">
            <Select
              label="Repair"
              className="grow"
              value={repair}
              options={[
                [undefined, "The planner's, made when it happens"],
                ...own.map(([id, { label }]) => [id, label] as const),
              ]}
              onChange={(next) => answer(next === undefined ? {} : { repair: next })}
            />
          </Line>
          {repair !== undefined ? (
            <button className="button add" onClick={() => openOnBoard({ arc: repair })}>
              <Clapperboard size={14} aria-hidden /> Open it on the board
            </button>
          ) : (
            draft && (
              <button className="button add" onClick={() => editDraft(draft)}>
                <Pencil size={14} aria-hidden /> Edit the repair on the board
              </button>
            )
          )}
        </>
      )}
      {sort === "interfere" && (
        <>
          <Line label="Line">
            <TextField label="What is said" value={line} onChange={(next) => answer({ line: next })} />
          </Line>
          <p className="muted">The player's action fails, and this is said.</p>
        </>
      )}
      {ending !== undefined && (
        <>
          <Line label="Ending">
            <EndingPicker value={ending} onChange={(next) => answer({ ending: next })} />
          </Line>
          <EndingFields id={ending} />
        </>
      )}
      {response && (
        <button className="button add" onClick={() => answer()}>
          <Trash size={14} aria-hidden /> Remove this response
        </button>
      )}
    </>
  );
}
