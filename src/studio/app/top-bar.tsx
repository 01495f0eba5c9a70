import { Check, ChevronDown, LoaderCircle, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useSaveStatus } from "../storage/autosave";
import { commands } from "../store/commands";
import { useDocument } from "../store/document";
import { CommandButton, CommandMenu } from "../ui/command-button";
import { ArcTabs } from "./arc-tabs";

function SaveStatus(): ReactNode {
  const status = useSaveStatus((save) => save.status);
  return (
    <div className={`save-status row ${status}`} role="status" aria-label="Save status">
      {status === "saved" && (
        <>
          <Check size={14} aria-hidden /> Saved in this browser
        </>
      )}
      {status === "saving" && (
        <>
          <LoaderCircle size={14} className="spin" aria-hidden /> Saving…
        </>
      )}
      {status === "failed" && (
        <>
          <TriangleAlert size={14} aria-hidden /> Not saved: the browser's storage is full or denied
          <CommandButton command={commands.save} look="outlined" />
        </>
      )}
    </div>
  );
}

export function TopBar(): ReactNode {
  const name = useDocument(({ project }) => project.name);
  return (
    <header className="bar top-bar">
      <h1>
        <CommandMenu
          groups={[
            [commands.home, commands.open, commands.save],
            [commands.exportPddl, commands.exportOutline],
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
      <ArcTabs />
      <SaveStatus />
      <CommandButton command={commands.undo} />
      <CommandButton command={commands.redo} />
      <CommandButton command={commands.save} />
      <CommandButton command={commands.palette} />
      <CommandButton command={commands.theme} />
    </header>
  );
}
