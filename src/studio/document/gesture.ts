import type { Project } from "../../engine/model/project";
import { writesOf } from "../../engine/model/records/record";
import { announce, useDocument } from "./document";

/** Edits that make one undo step, such as the moves of a drag or of a slider. Any other change ends it. */
export class Gesture {
  static running?: Gesture;
  latest?: Project;

  run(edits: () => unknown): void {
    const outer = Gesture.running;
    Gesture.running = outer ?? this;
    try {
      edits();
    } finally {
      Gesture.running = outer;
    }
  }

  /** Takes it back without leaving anything to redo. */
  cancel(): void {
    const { store, project, past } = useDocument.getState();
    const step = this.latest === project ? past.at(-1) : undefined;
    if (step) announce(store.apply(writesOf(step.diff)), { past: past.slice(0, -1) });
  }
}
