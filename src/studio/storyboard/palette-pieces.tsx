/** What the palette offers besides events. */
import { Flag, Plus, Split } from "lucide-react";
import type { ReactNode } from "react";
import { DRAFT } from "../../engine/logic/script";
import { type Command, runCommand } from "../commands/command";
import { commands } from "../commands/commands";
import { CommandMenu } from "../ui/command-button";
import { beginDrag, type Cargo } from "../ui/drag";
import { matches } from "../ui/search-field";

const PIECES: { name: string; hint: string; command: Command; cargo: Cargo }[] = [
  {
    name: "A draft, in plain words",
    hint: "A card in your own words, to be made into an event later",
    command: commands.addDraft,
    cargo: { type: "event", id: DRAFT },
  },
  {
    name: "A choice",
    hint: "Two branches for the player to choose from",
    command: commands.addChoice,
    cargo: { type: "piece", id: "choice" },
  },
  {
    name: "An ending",
    hint: "The whole story ends there",
    command: commands.addEnding,
    cargo: { type: "piece", id: "ending" },
  },
];

export function PalettePieces({ query }: { query: string }): ReactNode {
  return (
    <div className="palette-pieces">
      {PIECES.filter(({ name }) => matches(name, query)).map(({ name, hint, command, cargo }) => {
        const icon = <command.icon size={16} aria-hidden />;
        return (
          <button
            key={name}
            className="library-item"
            title={`${hint}. Drag it onto a line, or click to add it after the selection.`}
            onPointerDown={(press) =>
              beginDrag(
                press,
                cargo,
                <>
                  {icon} {name}
                </>,
              )
            }
            onClick={() => runCommand(command)}
          >
            {icon}
            <span className="grow clip">{name}</span>
            <Plus size={14} className="on-hover" aria-hidden />
          </button>
        );
      })}
      {matches("a condition to reach ending goal", query) && (
        <button
          className="library-item link"
          title="A beat that says what must be so, and leaves how to the planner"
          onClick={commands.addCondition.run}
        >
          <Flag size={16} aria-hidden />
          <span className="grow clip">A condition to reach…</span>
          <Plus size={14} className="on-hover" aria-hidden />
        </button>
      )}
      {matches("branch fork loop jump", query) && (
        <CommandMenu groups={[[commands.addFork, commands.addLoop, commands.addJump]]}>
          <button className="library-item link" title="It goes after the selected beat, or else at the end">
            <Split size={16} aria-hidden />
            <span className="grow clip">A fork, loop or jump…</span>
            <Plus size={14} className="on-hover" aria-hidden />
          </button>
        </CommandMenu>
      )}
    </div>
  );
}
