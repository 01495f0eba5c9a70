/** Pasting rows of "Name: line". */
import { folded, NewNames } from "../../engine/conversation/names";
import { pastedLines, withNewNames } from "../../engine/conversation/new-names";
import type { Id } from "../../engine/model/ids";
import type { Line } from "../../engine/model/writing";
import { stagedProject } from "../document/derived";
import { revise } from "../document/edits";
import { Gesture } from "../document/gesture";
import { randomId } from "../document/random-id";

export interface Speaker {
  who: Id;
  name: string;
}

/** Makes the characters who are new, and hands the lines to `put`, all in one step. `speakers` go by their roles. */
export function pasteLines(text: string, speakers: Speaker[], put: (lines: Line[]) => void): void {
  const names = new NewNames(stagedProject());
  const speakerCalled = (name: string): Id =>
    speakers.find((each) => [each.who, folded(each.name)].includes(folded(name)))?.who ?? names.speaker(name);
  const lines = pastedLines(text, speakerCalled, randomId);
  new Gesture().run(() => {
    revise("Paste lines", (project) => withNewNames(project, names).project);
    put(lines);
  });
}
