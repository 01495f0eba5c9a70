import { DropdownMenu } from "radix-ui";
import { memo, type ReactElement, type ReactNode, useSyncExternalStore } from "react";
import { type Command, isAvailable, runCommand } from "../commands/command";
import { watchAvailability } from "../commands/commands";
import { Hint } from "./hint";
import { showKeys } from "./keys";

const useAvailable = (command: Command): boolean => useSyncExternalStore(watchAvailability, () => isAvailable(command));

interface Props {
  command: Command;
  /** Without one, the button shows only its icon. */
  look?: "plain" | "outlined" | "primary";
  pressed?: boolean;
}

export const CommandButton = memo(function CommandButton({ command, look, pressed }: Props): ReactNode {
  const available = useAvailable(command);
  return (
    <Hint text={command.label} keys={command.keys?.[0]}>
      <button
        className={`button ${look ?? "icon"}`}
        aria-label={command.label}
        aria-pressed={pressed}
        aria-disabled={!available}
        data-repeats={command.repeats}
        onClick={() => runCommand(command)}
      >
        <command.icon size={16} aria-hidden />
        {look && <span>{command.label}</span>}
      </button>
    </Hint>
  );
});

export function CommandLine({ command, note }: { command: Command; note?: string }): ReactNode {
  return (
    <>
      <command.icon size={15} aria-hidden />
      <span className="grow">
        {command.label}
        {note && <small className="muted"> {note}</small>}
      </span>
      {command.keys && <kbd>{showKeys(command.keys[0])}</kbd>}
    </>
  );
}

function MenuItem({ command }: { command: Command }): ReactNode {
  return (
    <DropdownMenu.Item className="menu-item" disabled={!useAvailable(command)} onSelect={() => runCommand(command)}>
      <CommandLine command={command} />
    </DropdownMenu.Item>
  );
}

/** `children` is the button that opens it. */
export function CommandMenu({ groups, children }: { groups: Command[][]; children: ReactElement }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="popup menu" align="start" sideOffset={4} collisionPadding={8}>
          {groups.map((group) => (
            <DropdownMenu.Group key={group[0].label} className="menu-group">
              {group.map((command) => (
                <MenuItem key={command.label} command={command} />
              ))}
            </DropdownMenu.Group>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
