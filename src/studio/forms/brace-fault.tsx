import { CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { hasBraces } from "../../engine/dialogue/braces";
import type { Id } from "../../engine/model/ids";
import { faultInWords, faultsIn } from "../../engine/writing/faults";
import { bracesOn } from "../../engine/writing/texts";
import { arcOf, useStaged } from "../document/derived";

interface Props {
  texts: (string | undefined)[];
  /** Whose roles they may name. */
  event?: Id;
  /** They are an event's own, and not in the open arc. */
  isUsual?: boolean;
}

/** The first thing that is wrong with the braces in some lines, choices or words of a card. */
export function BraceFault({ texts, event, isUsual }: Props): ReactNode {
  const message = useStaged((project) => {
    for (const text of texts) {
      if (text === undefined || !hasBraces(text)) continue;
      const [fault] = faultsIn(project, bracesOn(project, isUsual ? undefined : arcOf(project)[0], event), text);
      if (fault) return faultInWords(text, fault);
    }
    return undefined;
  });
  return (
    message && (
      <p className="note error">
        <CircleX size={13} aria-label="Error" /> <span dir="auto">{message}</span>
      </p>
    )
  );
}
