import type { ReactNode } from "react";
import type { Command } from "../../commands/command";
import { commands } from "../../commands/commands";
import { CommandButton } from "../../ui/command-button";

interface Props {
  title: string;
  icon?: ReactNode;
  aside?: string;
  actions?: Command[];
  closable?: boolean;
  children: ReactNode;
}

export function Sheet({ title, icon, aside, actions = [], closable = true, children }: Props): ReactNode {
  return (
    <>
      <div className="bar sheet-bar">
        {icon}
        <h2 className="clip">{title}</h2>
        <span className="grow clip muted">{aside}</span>
        {actions.map((command) => (
          <CommandButton key={command.label} command={command} />
        ))}
        {closable && <CommandButton command={commands.deselect} />}
      </div>
      <div className="scroll sheet" tabIndex={0}>
        {children}
      </div>
    </>
  );
}

export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="part">
      <h3 className="eyebrow">{title}</h3>
      {children}
    </div>
  );
}
