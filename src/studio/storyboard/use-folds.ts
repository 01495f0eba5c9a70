import { useEffect, useEffectEvent, useMemo } from "react";
import { type Id, lookup } from "../../engine/model/ids";
import type { Arrangement } from "../../engine/model/project";
import { useDocument } from "../document/document";
import { type Fold, foldKey, foldsOf } from "../document/folds";
import type { Shape } from "../jobs/story";
import { toggleFold, useView } from "../view/view";

export function useArranged<Part extends keyof Arrangement>(arc: Id, part: Part): Arrangement[Part] {
  return useDocument(({ project }) => lookup(project.boards, arc)?.[part]);
}

/** What is folded in an arc. It unfolds when something in it is asked for. */
export function useFolds({ id, arc }: Shape): Fold[] {
  const keys = useView((view) => view.folded);
  const reveal = useView((view) => view.reveal);
  const frames = useArranged(id, "frames");
  const folds = useMemo(() => foldsOf(id, arc, frames, keys), [id, arc, frames, keys]);
  const unfold = useEffectEvent((wanted: Id | undefined) => {
    if (folds.length === 0) return;
    const row = arc.beats.findIndex((beat) => [beat, ...beat.cards].some((each) => each.id === wanted));
    for (const fold of folds) if (fold.rows.includes(row)) toggleFold(foldKey(id, fold), false);
  });
  useEffect(() => unfold(reveal?.id), [reveal]);
  return folds;
}
