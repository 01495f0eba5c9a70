import { ChevronsDownUp, Route } from "lucide-react";
import { Popover } from "radix-ui";
import { memo, type ReactNode } from "react";
import { branches } from "../../../engine/model/arcs";
import { commands } from "../../commands/commands";
import { RouteChoices } from "../../forms/route-choices";
import { stopPlaytests, usePlaytests } from "../../jobs/analyst";
import { useOfShape } from "../../jobs/story";
import { CommandButton, CommandMenu } from "../../ui/command-button";
import { Flyout } from "../../ui/flyout";
import { useView } from "../../view/view";

function RouteButton(): ReactNode {
  const isChosen = useView((view) => view.keepsRoute);
  return (
    <Popover.Root>
      <Popover.Trigger className="button" data-on={isChosen} title="Choose a route to preview, print or film">
        <Route size={16} aria-hidden /> Route
      </Popover.Trigger>
      <Flyout label="Choose a route" className="route-popup" align="start">
        <RouteChoices />
        <div className="row wrap">
          <CommandButton command={commands.play} look="primary" />
          <CommandButton command={commands.print} />
          <CommandButton command={commands.video} />
          <span className="grow" />
          <CommandButton command={commands.forgetRoute} look="outlined" />
        </div>
      </Flyout>
    </Popover.Root>
  );
}

function Playtesting(): ReactNode {
  const { runs, done } = usePlaytests();
  if (done === undefined) return <CommandButton command={commands.playtest} />;
  return (
    <>
      <progress max={runs} value={done} aria-label="Runs played" />
      <button className="button" onClick={stopPlaytests}>
        Cancel
      </button>
    </>
  );
}

export const BoardTools = memo(function BoardTools(): ReactNode {
  const hasRoutes = useOfShape(({ arc }) => branches(arc));
  return (
    <div className="popup board-tools" role="group" aria-label="The board's tools">
      <CommandButton command={commands.addNote} />
      <CommandButton command={commands.addFrame} />
      <CommandMenu
        groups={[
          [commands.foldBranch, commands.foldConversation, commands.foldAct],
          [commands.foldActs, commands.unfoldAll],
        ]}
      >
        <button className="button icon" aria-label="Fold" title="Fold">
          <ChevronsDownUp size={16} aria-hidden />
        </button>
      </CommandMenu>
      <CommandButton command={commands.tidy} />
      {hasRoutes && <RouteButton />}
      {hasRoutes && <Playtesting />}
    </div>
  );
});
