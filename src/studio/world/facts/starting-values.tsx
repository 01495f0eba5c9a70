/** Whom one fact holds for at the start: a list, a matrix or a graph, according to its roles. */
import { Plus } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { holds } from "../../../engine/logic/evaluate";
import { type StartingFact, startingState } from "../../../engine/logic/start";
import type { Entity } from "../../../engine/logic/world";
import { isWorkedOut, someValueIn } from "../../../engine/model/facts";
import type { Id } from "../../../engine/model/ids";
import { entityRef } from "../../../engine/model/tables";
import { settingOf, useProject } from "../../document/derived";
import { Segments } from "../../forms/fields";
import { sentenceFor } from "../../forms/fitting";
import { RowName } from "../../forms/row-link";
import { matches, SearchField } from "../../ui/search-field";
import { StartingStatement } from "../pages/starting-statement";
import { startWith, unset } from "../start-with";
import { Matrix, Value } from "./matrix";
import { RelationGraph } from "./relation-graph";

const MOST_ROWS = 120;
const MOST_SIDE = 24;
const MOST_NODES = 40;

export function StartingValues({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const setting = settingOf(project);
  const fact = project.facts[id];
  const start = useMemo(() => startingState(setting, [], isWorkedOut(fact) ? undefined : id), [setting, fact, id]);
  const [queries, setQueries] = useState(["", ""]);
  const [isGraph, setGraph] = useState(false);
  const predicate = setting.predicateById.get(id);
  if (!predicate) return null;
  const { domains, range } = predicate;

  const context = { setting, names: [] };
  const stored = predicate.definition ? undefined : predicate;
  const held = stored ? [...start.rows(stored)] : [];
  const isEditable = stored !== undefined && fact.builtIn !== "location";
  const indexes = (cast: Entity[]): number[] => cast.map(({ index }) => index);
  const ids = (cast: Entity[]): Id[] => cast.map((entity) => entity.id);
  const sentence = (cast: Entity[]): string => sentenceFor(context, fact, ids(cast), true);
  const set = (cast: Entity[], value: StartingFact["value"]): void => startWith([{ fact: id, args: ids(cast), value }]);

  let unlisted = 0;
  /** Where there are too many to show, those that it holds for come first. */
  function candidates(role: number, most: number): Entity[] {
    const query = queries[isGraph ? 0 : role];
    const all = domains[role].members
      .map((index) => setting.entities[index])
      .filter(({ label }) => query === "" || matches(label, query));
    if (all.length <= most) return all;
    const involved = new Set(held.map((args) => args[role]));
    unlisted += all.length - most;
    return all
      .sort((a, b) => Number(involved.has(b.index)) - Number(involved.has(a.index)))
      .slice(0, most)
      .sort((a, b) => a.index - b.index);
  }

  function valueOf(cast: Entity[]): StartingFact["value"] {
    if (stored) return start.valueAt(stored, indexes(cast));
    return predicate !== undefined && holds({ op: "atom", predicate, args: indexes(cast) }, [], start);
  }
  const control = (cast: Entity[]): ReactNode => (
    <Value id={id} cast={cast} value={valueOf(cast)} isEditable={isEditable} />
  );

  function body(): ReactNode {
    if (domains.length === 0)
      return (
        <label className="row">
          {control([])} {sentence([])}
        </label>
      );
    if (domains.some(({ members }) => members.length === 0))
      return <p className="muted">The scene has nothing that fits its roles yet.</p>;
    if (domains.length === 1) {
      return (
        <div className="value-list">
          {candidates(0, MOST_ROWS).map((entity) => (
            <label key={entity.id} className="row">
              {control([entity])}
              <RowName row={entityRef(project, entity.id)} />
            </label>
          ))}
        </div>
      );
    }
    if (domains.length > 2) {
      const facts = held.slice(0, MOST_ROWS).map((args) => ({
        fact: id,
        args: args.map((each) => setting.entities[each].id),
        value: range && stored ? start.read(stored, args) : true,
      }));
      const fresh = domains.map(
        ({ members }, role) => setting.entities[members[(held.length + role) % members.length]],
      );
      return (
        <div className="section">
          {facts.map((each, i) => (
            <StartingStatement
              key={i}
              context={context}
              fact={each}
              onChange={(next) => startWith([unset(setting, each), ...(next ? [next] : [])])}
            />
          ))}
          {isEditable && (
            <button className="button add" onClick={() => set(fresh, range ? someValueIn(range) : true)}>
              <Plus size={14} aria-hidden /> Add one
            </button>
          )}
        </div>
      );
    }
    if (isGraph) {
      const [from, to] = [0, 1].map((role) =>
        candidates(role, domains[0] === domains[1] ? MOST_NODES : MOST_NODES / 2),
      );
      return (
        <RelationGraph
          setting={setting}
          from={from}
          to={to}
          ties={held}
          isSymmetric={fact.symmetric ?? false}
          describe={sentence}
          onSet={set}
        />
      );
    }
    const [rows, columns] = [0, 1].map((role) => candidates(role, MOST_SIDE));
    return <Matrix id={id} rows={rows} columns={columns} valueOf={valueOf} isEditable={isEditable} />;
  }

  const content = body();
  const searches = domains.length > 2 ? [] : (fact.roles ?? []).slice(0, isGraph ? 1 : 2);
  return (
    <>
      <div className="bar page-bar">
        <h2 className="grow clip">At the start</h2>
        {searches.map((role, i) => (
          <SearchField
            key={i}
            label={isGraph ? "Find" : `Find: ${role.id}`}
            value={queries[i]}
            onChange={(query) => setQueries(queries.with(i, query))}
          />
        ))}
        {domains.length === 2 && !range && isEditable && (
          <Segments
            label="Show as"
            value={isGraph}
            options={[
              [false, "Matrix"],
              [true, "Graph"],
            ]}
            onChange={setGraph}
          />
        )}
      </div>
      <div className="scroll" data-graph={isGraph} tabIndex={isEditable ? undefined : 0}>
        {content}
      </div>
      {(!isEditable || unlisted > 0 || isGraph) && (
        <p className="muted footnote">
          {!isEditable &&
            (stored ? "This follows from where things stand in the scene. " : "This is worked out from other facts. ")}
          {isGraph && "Drag from one to another to tie them. Click a tie to cut it. "}
          {unlisted > 0 && `Search to find the other ${unlisted}.`}
        </p>
      )}
    </>
  );
}
