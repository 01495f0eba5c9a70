import { type ReactNode, useState } from "react";
import { canKeepBoth, type Choice, differences } from "../../engine/editing/packs";
import { capitalise, listOf } from "../../engine/logic/describe";
import type { Project } from "../../engine/model/project";
import { keyOf, labelOf, NOUNS, type Pack, type Ref, rowAt, TABLES } from "../../engine/model/tables";
import { Section, Segments } from "../forms/fields";
import { RowName } from "../forms/row-link";
import { stopOpening } from "../storage/projects";
import { currentProject } from "../store/derived";
import { addPack, comparisonWith } from "../store/reuse";
import { counted } from "../ui/counted";
import { Modal } from "../ui/modal";

const CHOICES: [Choice, string][] = [
  ["mine", "Keep mine"],
  ["theirs", "Take theirs"],
  ["both", "Keep both"],
];
const MOST_LETTERS = 240;
const MOST_NAMED = 30;

function inBrief(value: unknown): string {
  if (value === undefined) return "none";
  if (Array.isArray(value)) return value.map(inBrief).join("; ") || "none";
  if (typeof value !== "object" || value === null) return String(value);
  return Object.values(value)
    .filter((part) => part !== undefined)
    .map((part) => (typeof part === "object" ? `(${inBrief(part)})` : inBrief(part)))
    .join(" ");
}

function Clash({
  row,
  sides,
  choice,
  onChoose,
}: {
  row: Ref;
  sides: Project[];
  choice: Choice;
  onChoose: (choice: Choice) => void;
}): ReactNode {
  const [mine, theirs] = sides.map((side) => rowAt(side, row));
  const cell = (from: object | undefined, field: string): string => {
    const text = field === "data" ? "another file" : inBrief(Reflect.get(from ?? {}, field));
    return text.length > MOST_LETTERS ? `${text.slice(0, MOST_LETTERS)}…` : text;
  };
  return (
    <div className="clash" role="group" aria-label={labelOf(sides[0], row)}>
      <div className="row">
        <RowName row={row} />
        <small className="muted">{NOUNS[row.table]}</small>
        <Segments
          label="Which to keep"
          value={choice}
          options={CHOICES.slice(0, canKeepBoth(sides[1], row) ? 3 : 2)}
          onChange={onChoose}
        />
      </div>
      <table>
        <thead>
          <tr>
            <td />
            <th scope="col">Mine</th>
            <th scope="col">Theirs</th>
          </tr>
        </thead>
        <tbody>
          {differences(mine, theirs).map((field) => (
            <tr key={field}>
              <th scope="row">{capitalise(field)}</th>
              <td>{cell(mine, field)}</td>
              <td>{cell(theirs, field)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function PackImport({ pack }: { pack: Pack }): ReactNode {
  const [project] = useState(currentProject);
  const [{ pack: theirs, added, same, clashes }] = useState(() => comparisonWith(project, pack));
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
              sides={[project, theirs]}
              choice={choices.get(keyOf(ref)) ?? "mine"}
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
