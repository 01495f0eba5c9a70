import type { ReactNode } from "react";
import { useUpdate } from "../storage/updates";
import { Modal } from "../ui/modal";
import { useNotices } from "../view/notices";
import { useTyping } from "../view/typing";

function Update(): ReactNode {
  const { install, isWaiting } = useUpdate();
  return (
    install && (
      <div className="popup update row" role="status">
        {isWaiting ? (
          "The new version will open as soon as your edits are saved."
        ) : (
          <>
            A new version is ready.
            <button className="button outlined" onClick={() => useUpdate.setState({ install: undefined })}>
              Later
            </button>
            <button className="button primary" onClick={install}>
              Update
            </button>
          </>
        )}
      </div>
    )
  );
}

const FAULT_WIDTH = 280;

/** Why what is being typed cannot be taken, beside its field. */
function TypingFault(): ReactNode {
  const { field, fault } = useTyping(({ typing }) => typing) ?? {};
  const box = fault && document.querySelector(`[data-field="${field}"]`)?.getBoundingClientRect();
  if (!box) return null;
  const left = Math.min(box.left, innerWidth - FAULT_WIDTH - 8);
  const isLow = box.bottom > innerHeight - 80;
  const place = isLow ? { bottom: innerHeight - box.top + 8 } : { top: box.bottom + 8 };
  return (
    <p className="popup note error typing-fault" role="alert" style={{ left, maxWidth: FAULT_WIDTH, ...place }}>
      {fault}
    </p>
  );
}

export function Notices(): ReactNode {
  const { toast, failure } = useNotices();
  const dismiss = (): void => useNotices.setState({ failure: undefined });
  return (
    <>
      <div role="status">{toast && <p className="toast">{toast.text}</p>}</div>
      <div aria-live="polite">
        <TypingFault />
      </div>
      <Update />
      {failure && (
        <Modal title={failure.title} onClose={dismiss}>
          <p>{failure.text}</p>
          <div className="actions">
            <button className="button primary" onClick={dismiss}>
              OK
            </button>
          </div>
        </Modal>
      )}
    </>
  );
}
