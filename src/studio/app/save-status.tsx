import { Check, Ellipsis, FileWarning, ShieldAlert, ShieldCheck, TriangleAlert } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { commands } from "../commands/commands";
import { useDocument } from "../document/document";
import { bringBack, useSaveStatus } from "../storage/autosave";
import { useDisk } from "../storage/link";
import { CommandButton } from "../ui/command-button";
import { Flyout } from "../ui/flyout";
import { useTyping } from "../view/typing";
import { UNPROTECTED } from "./recent-projects";

function Whereabouts({ isBehind }: { isBehind: boolean }): ReactNode {
  const isProtected = useSaveStatus((save) => save.isProtected);
  const link = useDisk((disk) => disk.link);
  return (
    <>
      <p>Every edit is saved in this browser.</p>
      <p className="note">
        {isProtected ? <ShieldCheck size={14} aria-hidden /> : <ShieldAlert size={14} aria-hidden />}
        {isProtected ? "The browser has agreed never to clear it by itself." : UNPROTECTED}
      </p>
      {link && (
        <p>
          “{link.handle.name}” {isBehind ? "does not have your latest edits." : "is up to date."}
        </p>
      )}
      <div className="row">
        <CommandButton command={commands.save} look="outlined" />
        <CommandButton command={commands.versions} look="outlined" />
      </div>
    </>
  );
}

export function SaveStatus(): ReactNode {
  const { status, isProtected, removal } = useSaveStatus();
  const { link, written } = useDisk();
  const isBehind = useDocument(({ project }) => link !== undefined && project !== written);
  const isEditing = useTyping(({ typing }) => typing !== undefined);
  const warning = isBehind
    ? "The file on disk is behind"
    : !link && isProtected === false && "The browser may clear its storage";
  const Icon = isEditing || status === "saving" ? Ellipsis : isBehind ? FileWarning : warning ? ShieldAlert : Check;
  return (
    <div className={`save-status row ${removal ? "failed" : status}`} role="status" aria-label="Save status">
      {status === "failed" ? (
        <>
          <TriangleAlert size={14} aria-hidden /> Not saved: the browser&apos;s storage is full or denied
          <CommandButton command={commands.download} look="outlined" />
        </>
      ) : removal ? (
        <>
          <TriangleAlert size={14} aria-hidden /> {removal === "erased" ? "Erased" : "Deleted"} in another tab
          <button className="button outlined" onClick={bringBack}>
            Save it again
          </button>
        </>
      ) : (
        <Popover.Root>
          <Popover.Trigger className="button" title={warning || "Where it is saved"}>
            <Icon size={14} aria-hidden /> {isEditing ? "Editing" : status === "saved" ? "Saved" : "Saving"}
          </Popover.Trigger>
          <Flyout label="Where it is saved" className="section whereabouts">
            <Whereabouts isBehind={isBehind} />
          </Flyout>
        </Popover.Root>
      )}
    </div>
  );
}
