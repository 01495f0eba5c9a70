import { Ellipsis } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { arcsInOrder } from "../../engine/model/arcs";
import { commands } from "../store/commands";
import { useStory } from "../store/derived";
import { useDocument } from "../store/document";
import { showArc } from "../store/view";
import { CommandButton, CommandMenu } from "../ui/command-button";

export function ArcTabs(): ReactNode {
  const arcs = useDocument(({ project }) => project.arcs);
  const shown = useStory().id;
  const current = useRef<HTMLButtonElement>(null);
  useEffect(() => void current.current?.scrollIntoView({ block: "nearest", inline: "nearest" }), [shown]);
  return (
    <nav className="arcs grow" aria-label="Arcs">
      <div className="arc-tabs">
        {arcsInOrder({ arcs }).map(([id, { label }]) => (
          <button
            key={id}
            ref={id === shown ? current : undefined}
            className="arc-tab clip"
            aria-current={id === shown}
            onClick={() => showArc(id)}
            onDoubleClick={commands.renameArc.run}
          >
            {label}
          </button>
        ))}
      </div>
      <CommandButton command={commands.newArc} />
      <CommandMenu groups={[[commands.renameArc, commands.arcSettings, commands.duplicateArc], [commands.deleteArc]]}>
        <button className="button icon" aria-label="Arc menu">
          <Ellipsis size={16} aria-hidden />
        </button>
      </CommandMenu>
    </nav>
  );
}
