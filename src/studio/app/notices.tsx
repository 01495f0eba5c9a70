import type { ReactNode } from "react";
import { useUpdate } from "../storage/updates";
import { useNotices } from "../store/notices";
import { Modal } from "../ui/modal";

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

export function Notices(): ReactNode {
  const { toast, failure } = useNotices();
  const dismiss = (): void => useNotices.setState({ failure: undefined });
  return (
    <>
      <div role="status">{toast && <p className="toast">{toast.text}</p>}</div>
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
