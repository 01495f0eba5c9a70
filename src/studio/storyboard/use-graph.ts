import { useDeferredValue, useMemo, useRef } from "react";
import { useShallow } from "zustand/shallow";
import { cardsOf, fullCast } from "../../engine/model/arcs";
import { isEqual } from "../../engine/model/equal";
import type { Id } from "../../engine/model/ids";
import type { Arc } from "../../engine/model/project";
import type { CardLink } from "../../engine/story/review";
import { useReview } from "../jobs/reviews";
import { type Shape, useOfStory } from "../jobs/story";
import { type Selection, selectedCards, useView } from "../view/view";
import { type BoardNode, edgesOf, type Line, nodesOf, rowsToShow, type Sight } from "./graph";
import type { Layout } from "./layout";
import type { ShownAct } from "./writing/acts";

const NO_LINKS: CardLink[] = [];

/** The cards that the selected character or thing is on. */
function threadOf(arc: Arc, selection: Selection): Id[] {
  if (selection.type !== "entity") return [];
  return cardsOf(arc).flatMap((card) => (Object.values(fullCast(card)).includes(selection.id) ? card.id : []));
}

/** React Flow goes by identity, so each that is as it was stays the same object, and so does the list if all do. */
function useSteady<T extends { id: string }>(fresh: T[]): T[] {
  const last = useRef<T[]>([]);
  return useMemo(() => {
    const before = last.current;
    const known = new Map(before.map((each) => [each.id, each]));
    const steady = fresh.map((each) => {
      const old = known.get(each.id);
      return old && isEqual(old, each) ? old : each;
    });
    if (steady.length !== before.length || steady.some((each, i) => each !== before[i])) last.current = steady;
    return last.current;
  }, [fresh]);
}

/**
 * The order of the elements is for Tab and for screen readers, and shows nothing. Changing it takes the focus away and lays
 * the page out twice, so it follows a frame after the move.
 */
function useLateOrder(nodes: BoardNode[]): BoardNode[] {
  const order = useDeferredValue(nodes.map(({ id }) => id).join("\n"));
  return useMemo(() => {
    const ranks = new Map(order.split("\n").map((id, rank) => [id, rank]));
    const known = nodes.filter(({ id }) => ranks.has(id));
    known.sort((a, b) => (ranks.get(a.id) ?? 0) - (ranks.get(b.id) ?? 0));
    let next = 0;
    return nodes.map((node) => (ranks.has(node.id) ? known[next++] : node));
  }, [nodes, order]);
}

/** The nodes and edges that are in sight, or `held` in a drag. */
export function useGraph(
  shape: Shape,
  layout: Layout,
  acts: ShownAct[],
  sight: Sight,
  held: string[],
): { nodes: BoardNode[]; edges: Line[] } {
  const selection = useView((view) => view.selection);
  const selected = useView(selectedCards);
  const showsLinks = useView((view) => view.showsLinks);
  const links = useReview((review) => (showsLinks ? review.links : NO_LINKS));
  const thread = useOfStory(useShallow(({ arc }) => threadOf(arc, selection)));
  const edges = useMemo(
    () => edgesOf(shape, layout, selection, links, thread, sight),
    [shape, layout, selection, links, thread, sight],
  );
  const nodes = useMemo(
    () => nodesOf(shape, layout, selected, acts, rowsToShow(shape, layout, sight, edges, held)),
    [shape, layout, selected, acts, sight, edges, held],
  );
  return { nodes: useSteady(useLateOrder(nodes)), edges: useSteady(edges) };
}
