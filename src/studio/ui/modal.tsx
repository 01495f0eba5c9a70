import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import type { ReactNode } from "react";
import { leaveEscapeToField } from "./keys";

interface Props {
  title: string;
  onClose: () => void;
  className?: string;
  children: ReactNode;
}

export function Modal({ title, onClose, className = "", children }: Props): ReactNode {
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="scrim" />
        <Dialog.Content
          className={`popup modal ${className}`}
          aria-describedby={undefined}
          onEscapeKeyDown={leaveEscapeToField}
        >
          <Dialog.Title>{title}</Dialog.Title>
          {children}
          <Dialog.Close className="button icon close" aria-label="Close">
            <X size={16} aria-hidden />
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
