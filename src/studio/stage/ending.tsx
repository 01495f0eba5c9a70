import type { ReactNode } from "react";
import type { Id } from "../../engine/model/ids";
import { endingCalled } from "../../engine/writing/endings";
import { directionOf } from "../../engine/writing/writing-systems";
import { performedProject } from "../document/derived";
import { useDocument } from "../document/document";
import { EndingName } from "../forms/beat-form";
import { useView } from "../view/view";

/** An ending's name and its words, in the language that is being played. It goes in a popup of the class `outcome`. */
export function EndingWords({ id }: { id: Id }): ReactNode {
  useDocument(({ project }) => project.endings);
  useView((view) => view.language);
  const { label, text } = endingCalled(performedProject().endings, id);
  return (
    <>
      <h2 className="row">
        <EndingName id={id} label={label} />
      </h2>
      {text && <p dir={directionOf(text)}>{text}</p>}
    </>
  );
}
