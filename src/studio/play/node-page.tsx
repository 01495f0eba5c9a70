/** Edits whatever a node of the story's tree was built from. */
import { ArrowDown, ArrowUp, Clapperboard, Plus, Trash } from "lucide-react";
import type { ReactNode } from "react";
import type { StoryNode } from "../../engine/interaction/story-tree";
import { capitalise } from "../../engine/logic/describe";
import { findCard } from "../../engine/model/arcs";
import { addCard, castRole, moveBeat, removeBeat, removeCards, setCondition } from "../../engine/model/card-edits";
import { type Id, lookup, rows } from "../../engine/model/ids";
import type { Arc, Card } from "../../engine/model/project";
import { interactionRef } from "../../engine/model/tables";
import { roleLabel } from "../../engine/story/fit";
import { editBoard } from "../commands/board-edits";
import { openOnBoard } from "../commands/navigation";
import { currentProject, useProject, useWorld } from "../document/derived";
import { nestedEntities, withAddress } from "../forms/area-list";
import { BeatForm } from "../forms/beat-form";
import { Chooser } from "../forms/chooser";
import { SingleCondition } from "../forms/conditions";
import { IconButton, Line, Section, Select } from "../forms/fields";
import { PageProblems } from "../forms/page";
import { RowLink } from "../forms/row-link";
import { ArcPage, ResponseSection } from "./arc-page";
import { nounOf, PartIcon } from "./part-icon";
import { SettingsPage } from "./settings-page";

function Cast({ id, card }: { id: Id; card: Card }): ReactNode {
  const world = useWorld();
  return (
    <Section title="Cast">
      {world.operators.get(card.event ?? "")?.roles.map((role) => (
        <Line key={role.id} label={capitalise(roleLabel(role))}>
          <Select
            label={capitalise(roleLabel(role))}
            className="grow"
            value={lookup(card.cast, role.id)}
            options={[
              [undefined, "Left to the planner"],
              ...nestedEntities(
                world,
                role.domain.members.map((index) => world.entities[index]),
              ).map(
                // An option cannot be styled, so wide spaces indent it.
                ({ entity, depth, address }) =>
                  [entity.id, "\u2003".repeat(depth) + withAddress(capitalise(entity.label), address)] as const,
              ),
            ]}
            onChange={(who) => editBoard("Fill slot", (board) => castRole(board, card.id, role.id, who), id)}
          />
        </Line>
      ))}
    </Section>
  );
}

function BeatFields({ id, arc, row, card }: { id: Id; arc: Arc; row: number; card?: Card }): ReactNode {
  const world = useWorld();
  const beat = arc.beats[row];
  const move = (to: number): void => editBoard("Move beat", (board) => moveBeat(board, beat.id, to), id);
  const remove = (): void =>
    editBoard("Delete", (board) => (card ? removeCards(board, [card.id]) : removeBeat(board, beat.id)), id);
  const events = (): { label: string; choose: () => void }[] =>
    rows(world.source.events).map(([event, { label }]) => ({
      label,
      choose: () => editBoard("Add event", (board) => addCard(board, { event, cast: {} }, { row: row + 1 }), id),
    }));
  return (
    <>
      <div className="section">
        <div className="row">
          <strong className="grow clip">
            {arc.label}, beat {row + 1}
          </strong>
          {row > 0 && (
            <IconButton label="Move the beat earlier" onClick={() => move(row - 1)}>
              <ArrowUp size={14} aria-hidden />
            </IconButton>
          )}
          {row < arc.beats.length - 1 && (
            <IconButton label="Move the beat later" onClick={() => move(row + 2)}>
              <ArrowDown size={14} aria-hidden />
            </IconButton>
          )}
          <IconButton label={card ? "Delete the event" : "Delete the beat"} onClick={remove}>
            <Trash size={14} aria-hidden />
          </IconButton>
        </div>
        <Chooser label="Add an event after it" className="button add" options={events}>
          <Plus size={14} aria-hidden /> Add an event after it
        </Chooser>
      </div>
      {card && <Cast id={id} card={card} />}
      {beat.until !== undefined && (
        <SingleCondition
          title="The condition to reach"
          adding="Add a statement"
          context={{ setting: world, names: [] }}
          text={beat.until}
          onChange={(until) => editBoard("Edit the condition", (board) => setCondition(board, beat.id, until), id)}
        />
      )}
      <BeatForm key={beat.id} id={id} arc={arc} beat={beat} />
    </>
  );
}

export function NodePage({ node }: { node: StoryNode }): ReactNode {
  const { sort, arc: id = "", beat, card, interaction, value } = node.part;
  const arc = lookup(useProject().arcs, id);
  const row = arc?.beats.findIndex((each) => each.id === beat) ?? -1;
  const isResponse = sort === "conflict" || sort === "respond";
  if (!arc && sort !== "input") return <SettingsPage />;
  if (arc && row < 0 && !isResponse) return <ArcPage key={id} id={id} />;
  return (
    <>
      <div className="bar page-bar">
        <PartIcon node={node} size={16} />
        <h2 className="grow clip">{nounOf(node)}</h2>
        {row >= 0 && (
          <button className="button" onClick={() => openOnBoard(node.part)}>
            <Clapperboard size={15} aria-hidden /> Show it on the board
          </button>
        )}
      </div>
      <div className="scroll page">
        {isResponse && <ResponseSection id={id} index={Number(value)} />}
        {arc && row >= 0 && <BeatFields id={id} arc={arc} row={row} card={findCard(arc, card ?? "")?.card} />}
        {interaction !== undefined && (
          <Section title="The interaction">
            <div className="links">
              <RowLink row={interactionRef(currentProject(), interaction)} />
            </div>
          </Section>
        )}
      </div>
      {arc && <PageProblems row={{ table: "arcs", id }} />}
    </>
  );
}
