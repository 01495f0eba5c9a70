import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { commandFor, commands } from "../commands/commands";
import { useDocument } from "../document/document";
import { CommandButton, CommandMenu } from "../ui/command-button";
import { useView, WORKSPACES } from "../view/view";
import { ProblemsButton, StoryStandings } from "./problems";
import { SaveStatus } from "./save-status";

export function TopBar(): ReactNode {
  const name = useDocument(({ project }) => project.name);
  const workspace = useView((view) => view.workspace);
  return (
    <header className="bar top-bar">
      <h1>
        <CommandMenu
          groups={[
            [commands.home, commands.open],
            [commands.save, commands.saveAs, commands.download, commands.versions],
            [commands.packs, commands.exportPack],
            [
              commands.export,
              ...(workspace === "story"
                ? [commands.exportPddl, commands.exportOutline, commands.print, commands.video]
                : []),
            ],
            [commands.search, commands.words, commands.languages],
            [commands.renameProject],
            [commands.palette, commands.theme],
          ]}
        >
          <button className="button project" aria-label={`${name}: project menu`}>
            <img src="icon.svg" alt="" width={20} height={20} />
            <strong className="clip">{name}</strong>
            <ChevronDown size={14} aria-hidden />
          </button>
        </CommandMenu>
      </h1>
      <CommandButton command={commands.back} />
      <CommandButton command={commands.forward} />
      <nav className="segments workspaces" aria-label="Workspaces">
        {WORKSPACES.map((each) => (
          <CommandButton key={each} command={commandFor(each)} look="plain" pressed={each === workspace} />
        ))}
      </nav>
      {workspace === "story" ? <span className="grow" /> : <StoryStandings />}
      <ProblemsButton />
      <SaveStatus />
      <CommandButton command={commands.undo} />
      <CommandButton command={commands.redo} />
      <CommandButton command={commands.palette} />
      <CommandButton command={commands.theme} />
    </header>
  );
}
