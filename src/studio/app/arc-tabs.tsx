import { ChevronDown, Ellipsis } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { arcsInOrder } from "../../engine/model/arcs";
import { isEqual } from "../../engine/model/equal";
import type { Id } from "../../engine/model/ids";
import { commands } from "../commands/commands";
import { setFields } from "../commands/row-edits";
import { following } from "../document/derived";
import { useDocument } from "../document/document";
import { Chooser, type Option } from "../forms/chooser";
import { TextField } from "../forms/fields";
import { useOfStory } from "../jobs/story";
import { CommandButton, CommandMenu } from "../ui/command-button";
import { showArc, useView } from "../view/view";

const FEW = 5;

interface Tab {
  id: Id;
  label: string;
  group: "Arcs" | "Quest templates" | "Generated quests";
}

/** The same list through any edit within an arc. */
const tabsOf = following<Tab[]>(["arcs"], (project, earlier) => {
  const tabs = arcsInOrder(project).map(([id, { label, template, quest }]): Tab => {
    return { id, label, group: template ? "Quest templates" : quest ? "Generated quests" : "Arcs" };
  });
  return earlier && isEqual(earlier, tabs) ? earlier : tabs;
});

const TOOLS = (
  <>
    {" "}
    <CommandButton command={commands.newArc} />
    <CommandMenu groups={[[commands.renameArc, commands.arcSettings, commands.duplicateArc], [commands.deleteArc]]}>
      <button className="button icon" aria-label="Arc menu">
        <Ellipsis size={16} aria-hidden />
      </button>
    </CommandMenu>
  </>
);

/** Of the quests and their templates, which are many, only the open one has a tab. */
export function ArcTabs(): ReactNode {
  const all = useDocument(({ project }) => tabsOf(project));
  const shown = useOfStory(({ id }) => id);
  const naming = useView((view) => view.naming);
  const current = useRef<HTMLButtonElement>(null);
  useEffect(() => void current.current?.scrollIntoView({ block: "nearest", inline: "nearest" }), [shown]);
  const options = (): Option[] =>
    all.map(({ id, label, group }) => ({
      label,
      group,
      choose: () => showArc(id),
    }));
  return (
    <nav className="arcs grow" aria-label="Arcs">
      <div className="arc-tabs">
        {all
          .filter(({ id, group }) => id === shown || group === "Arcs")
          .map(({ id, label }) =>
            id === naming ? (
              <TextField
                key={id}
                isName
                caret={`arc ${id}`}
                label="The arc's name"
                className="name"
                value={label}
                onChange={(name) => setFields({ table: "arcs", id }, { label: name })}
                onBlur={({ target }) => target !== document.activeElement && useView.setState({ naming: undefined })}
              />
            ) : (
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
            ),
          )}
      </div>
      {(all.length > FEW || all.some(({ group }) => group !== "Arcs")) && (
        <Chooser label="Find an arc" className="button icon" options={options}>
          <ChevronDown size={16} aria-hidden />
        </Chooser>
      )}
      {TOOLS}
    </nav>
  );
}
