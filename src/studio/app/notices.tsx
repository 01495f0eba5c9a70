import type { ReactNode } from "react";
import { useNotices } from "../store/notices";
import { Modal } from "../ui/modal";

export function Notices(): ReactNode {
  const { toast, failure } = useNotices();
  const dismiss = (): void => useNotices.setState({ failure: undefined });
  return (
    <>
      <div role="status">{toast && <p className="toast">{toast.text}</p>}</div>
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
