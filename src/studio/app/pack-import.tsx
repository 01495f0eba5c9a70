import { type ReactNode, useState } from "react";
import { canKeepBoth, type Choice, differences, usualChoice } from "../../engine/editing/packs";
import { compileSetting } from "../../engine/logic/compile";
import { listOf } from "../../engine/logic/describe";
import type { Setting } from "../../engine/logic/world";
import type { Project } from "../../engine/model/project";
import { keyOf, labelOf, NOUNS, type Pack, type Ref, rowAt, TABLES } from "../../engine/model/tables";
import { addPack, comparisonWith } from "../commands/clipboard";
import { currentProject } from "../document/derived";
import { Section, Segments } from "../forms/fields";
import { fieldInWords, fieldName } from "../forms/row-in-words";
import { RowName } from "../forms/row-link";
import { stopOpening } from "../storage/projects";
import { counted } from "../ui/counted";
import { Modal } from "../ui/modal";
import { SideBySide } from "./side-by-side";

const CHOICES: [Choice, string][] = [
  ["mine", "Keep mine"],
  ["theirs", "Take theirs"],
  ["both", "Keep both"],
];
const MOST_NAMED = 30;

/** One side of the comparison. */
interface Side {
  project: Project;
  setting: Setting;
}

function Clash({
  row,
  sides,
  choice,
  onChoose,
}: {
  row: Ref;
  sides: Side[];
  choice: Choice;
  onChoose: (choice: Choice) => void;
}): ReactNode {
  const [mine, theirs] = sides.map(({ project }) => rowAt(project, row));
  const fields = differences(mine, theirs).map((field) => {
    const [own, other] = sides.map(({ project, setting }) => fieldInWords(project, setting, row, field));
    return { name: fieldName(field), mine: own, theirs: other };
  });
  return (
    <div className="clash" role="group" aria-label={labelOf(sides[0].project, row)}>
      <div className="row">
        <RowName row={row} />
        <small className="muted">{NOUNS[row.table]}</small>
        <Segments
          label="Which to keep"
          value={choice}
          options={CHOICES.slice(0, canKeepBoth(sides[1].project, row) ? 3 : 2)}
          onChange={onChoose}
        />
      </div>
      <SideBySide rows={fields} />
    </div>
  );
}

export function PackImport({ pack }: { pack: Pack }): ReactNode {
  const [project] = useState(currentProject);
  const [{ pack: theirs, added, same, clashes }] = useState(() => comparisonWith(project, pack));
  const [sides] = useState(() => [project, theirs].map((each) => ({ project: each, setting: compileSetting(each) })));
  const [choices, setChoices] = useState(new Map<string, Choice>());
  const chooseFor = (refs: Ref[], choice: Choice): void =>
    setChoices(new Map([...choices, ...refs.map((ref) => [keyOf(ref), choice] as const)]));
  return (
    <Modal
      title={pack.chosen.length > 0 ? `Paste from “${theirs.name}”` : `Add “${theirs.name}”`}
      className="wide"
      onClose={stopOpening}
    >
      {theirs.description && <p className="muted">{theirs.description}</p>}
      <Section title={`New (${added.length})`}>
        {TABLES.map((table) => {
          const labels = added.filter((ref) => ref.table === table).map((ref) => labelOf(theirs, ref));
          const named =
            labels.length > MOST_NAMED
              ? [...labels.slice(0, MOST_NAMED), `${labels.length - MOST_NAMED} more`]
              : labels;
          return (
            labels.length > 0 && (
              <p key={table}>
                <strong>{counted(labels.length, NOUNS[table])}:</strong> {listOf(named)}
              </p>
            )
          );
        })}
        {same.length > 0 && (
          <p className="muted">
            This project has {same.length} {added.length > 0 ? "more " : ""}of its parts already, just as they are.
          </p>
        )}
      </Section>
      {clashes.length > 0 && (
        <Section
          title={`Same id, different content (${clashes.length})`}
          aside={
            clashes.length > 1 &&
            CHOICES.slice(0, 2).map(([choice, label]) => (
              <button key={choice} className="button add" onClick={() => chooseFor(clashes, choice)}>
                {label} for all
              </button>
            ))
          }
        >
          {clashes.map((ref) => (
            <Clash
              key={keyOf(ref)}
              row={ref}
              sides={sides}
              choice={choices.get(keyOf(ref)) ?? usualChoice(project, theirs, ref)}
              onChoose={(choice) => chooseFor([ref], choice)}
            />
          ))}
        </Section>
      )}
      <div className="actions">
        <button className="button outlined" onClick={stopOpening}>
          Cancel
        </button>
        <button className="button primary" autoFocus={clashes.length === 0} onClick={() => addPack(pack, choices)}>
          Add to this project
        </button>
      </div>
    </Modal>
  );
}
