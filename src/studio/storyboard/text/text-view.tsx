/** The arc as text, in the board's place. */
import { CircleX, Info, TriangleAlert } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { counted } from "../../ui/counted";
import { askForCaret, useCaret } from "../../view/caret";
import { useCaretRow } from "./caret-row";
import { ArcEditor } from "./editor";
import { SyntaxKey } from "./syntax-key";
import "../../forms/conditions.css";
import "./text.css";

const LOOKS = { error: ["error", CircleX], warning: ["need", TriangleAlert], info: ["muted", Info] } as const;

/** What there is to say of the caret's row, so that the keyboard and screen readers need no pointer for it. */
function RowRemarks({ editor }: { editor: ArcEditor }): ReactNode {
  const row = useCaretRow((caret) => caret.row);
  const remarks = useCaretRow((caret) => caret.remarks);
  const problems = remarks.filter(({ severity }) => severity !== "info");
  const next = problems.find((each) => each.row > row) ?? problems.at(0);
  const remark = problems.find((each) => each.row === row) ?? remarks.find((each) => each.row === row);
  const [tone, Icon] = LOOKS[remark?.severity ?? "info"];
  return (
    <div className="row row-remarks">
      <p className={`note grow ${tone}`} role="status" aria-label="About this row">
        {remark && (
          <>
            <Icon size={13} aria-hidden /> <span>{remark.message}</span>
          </>
        )}
      </p>
      {remark &&
        editor.actionsFor(remark).map(({ label, run }) => (
          <button key={label} className="button outlined" onClick={run}>
            {label}
          </button>
        ))}
      {next && (
        <button
          className="button"
          title="Go to the next"
          onClick={() => [editor.goTo(next.row, next.from), editor.view.focus()]}
        >
          <TriangleAlert size={13} aria-hidden /> {counted(problems.length, "remark")}
        </button>
      )}
    </div>
  );
}

export function TextView(): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<ArcEditor>();
  const isWanted = useCaret(({ wanted }) => wanted === "text");
  useLayoutEffect(() => {
    if (!host.current) return undefined;
    const made = new ArcEditor(host.current);
    setEditor(made);
    return () => made.destroy();
  }, []);
  useLayoutEffect(() => {
    if (!isWanted || !editor) return;
    editor.view.focus();
    askForCaret(undefined);
  }, [isWanted, editor]);
  return (
    <>
      <div className="code-editor arc-text" ref={host} />
      {editor && <RowRemarks editor={editor} />}
      <SyntaxKey />
    </>
  );
}
