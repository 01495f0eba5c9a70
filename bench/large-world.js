import { sample } from "./measure.js";

/** The bank, and a town of rooms beside it with copies of its people and things, and variants of its events. */
export function largeWorld(objects, eventCount = 0) {
  const project = sample("bank");
  const doors = new Set(Object.values(project.passages).map(({ door }) => door));
  const originals = Object.entries(project.objects).filter(([id, { position }]) => position && !doors.has(id));
  const corner = (room) => [16 + (room % 8) * 12, -12 + Math.floor(room / 8) * 12];
  for (let room = 0; room < 40; room++) {
    const [x, z] = corner(room);
    const outline = [
      [x, z],
      [x + 12, z],
      [x + 12, z + 12],
      [x, z + 12],
    ];
    project.areas[`room-${room}`] = { label: `room ${room}`, kind: "place", walled: true, outline };
    const [other, position] = room % 8 > 0 ? [room - 1, [x, z + 6]] : [room - 8, [x + 6, z]];
    project.passages[`way-${room}`] =
      room === 0
        ? { between: ["room-0", "lane"], position: [x, z + 6] }
        : { between: [`room-${room}`, `room-${other}`], position };
  }
  for (let n = 0; Object.keys(project.objects).length < objects; n++) {
    const [id, object] = originals[n % originals.length];
    const [x, z] = corner(n % 40);
    const seat = Math.floor(n / 40);
    const position = [x + 1.5 + (seat % 7) * 1.5, z + 1.5 + Math.floor(seat / 7) * 1.5];
    project.objects[`${id}-${n}`] = {
      ...object,
      label: `${object.label} ${n}`,
      position,
      player: undefined,
      facts: object.facts?.filter((text) => !text.startsWith("holds")),
    };
  }
  const events = Object.entries(project.events);
  for (let n = 0; Object.keys(project.events).length < eventCount; n++) {
    const [id, event] = events[n % events.length];
    project.events[`${id}-${n}`] = { ...event, label: `${event.label} ${n}` };
  }
  return project;
}

/** Makes a choice at every so many beats, between the next two and the two after those. The branches then rejoin. */
function withBranches(beats, count) {
  const every = Math.floor(beats.length / (count / 2));
  const way = (to, choice) => ({ id: `to-${to}`, to: beats[to].id, ...(choice && { choice }) });
  for (let fork = 2; fork < beats.length - 5 && fork < every * (count / 2); fork += every) {
    beats[fork].exits = [way(fork + 1, "This way"), way(fork + 3, "That way")];
    beats[fork + 2].exits = [way(fork + 5)];
  }
  // Whichever branch is taken, people can always chat.
  return beats.map((beat) => ({ ...beat, cards: beat.cards.map((card) => ({ ...card, event: "chat" })) }));
}

/** As many cards as objects, two to a beat, shared among some arcs. Each has a line, and every arc can be played. */
export function largeStory(size, arcCount, branches = 0) {
  const project = largeWorld(size);
  const pairs = Array.from({ length: 40 }, (_, room) =>
    Object.keys(project.objects).filter(
      (id) => project.objects[id].kind === "customer" && /\d+$/.exec(id)?.[0] % 40 === room,
    ),
  ).flatMap((ids) => ids.flatMap((actor, i) => (i % 2 === 0 && ids[i + 1] ? { actor, target: ids[i + 1] } : [])));
  const card = (n, row) => ({
    id: `card-${n}`,
    event: ["argue", "make-up", "chat"][Math.floor(row / (pairs.length >> 1)) % 3],
    cast: pairs[n % (pairs.length & ~1)],
  });
  const beats = size / arcCount / 2;
  const arcs = Array.from({ length: arcCount }, (_, arc) => [
    `arc-${arc}`,
    {
      label: `Arc ${arc}`,
      order: arc,
      beats: Array.from({ length: beats }, (_, row) => ({
        id: `beat-${row}`,
        cards: [2 * row, 2 * row + 1].map((n) => ({
          ...card(n, row),
          lines: [{ id: `line-${arc}-${n}`, who: "actor", text: `This is line ${n}.` }],
        })),
      })),
    },
  ]);
  if (branches > 0) for (const [, arc] of arcs) arc.beats = withBranches(arc.beats, branches);
  return { ...project, arcs: Object.fromEntries(arcs) };
}
