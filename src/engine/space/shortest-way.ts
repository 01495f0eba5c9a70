import { Heap } from "../structures/heap";

/** One direction of a way between two areas. */
export interface Link {
  from: number;
  to: number;
  length: number;
}

/** The search behind every route: the shortest series of open links from any of some areas to another. */
export function shortestWay<Each extends Link>(
  linksFrom: (area: number) => Each[] | undefined,
  starts: number[],
  to: number,
  isOpen: (link: Each) => boolean,
): Each[] | undefined {
  const reached = new Map<number, { length: number; link?: Each }>();
  const frontier = new Heap();
  for (const start of starts) {
    reached.set(start, { length: 0 });
    frontier.push(0, start);
  }
  while (frontier.size > 0 && frontier.top !== to) {
    const walked = frontier.topKey;
    for (const link of linksFrom(frontier.pop()) ?? []) {
      const length = walked + link.length;
      if (length >= (reached.get(link.to)?.length ?? Infinity) || !isOpen(link)) continue;
      reached.set(link.to, { length, link });
      frontier.push(length, link.to);
    }
  }
  const links: Each[] = [];
  for (let link = reached.get(to)?.link; link; link = reached.get(link.from)?.link) links.push(link);
  return reached.has(to) ? links.reverse() : undefined;
}
