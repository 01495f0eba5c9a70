import { AlertDialog } from "radix-ui";
import type { ReactNode } from "react";

interface Props {
  name: string;
  onErase: () => void;
  onClose: () => void;
  /** What will be lost. */
  children: ReactNode;
}

/** Asked before anything that Undo cannot bring back. The focus begins on keeping it, and a click outside does nothing. */
export function ConfirmErasure({ name, onErase, onClose, children }: Props): ReactNode {
  return (
    <AlertDialog.Root open onOpenChange={onClose}>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className="scrim topmost" />
        <AlertDialog.Content className="popup modal topmost">
          <AlertDialog.Title>Erase “{name}”?</AlertDialog.Title>
          <AlertDialog.Description>{children}</AlertDialog.Description>
          <div className="actions">
            <AlertDialog.Cancel className="button outlined">Keep it</AlertDialog.Cancel>
            <AlertDialog.Action className="button primary" onClick={onErase}>
              Erase it for good
            </AlertDialog.Action>
          </div>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}
