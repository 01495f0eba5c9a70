/** The bank's kinds and events in one great hall, where a thousand customers chat, queue and drink. */
export function crowdedHall(bank, people = 1000) {
  const across = Math.ceil(Math.sqrt(people * 1.6));
  const objects = { customers: { ...bank.objects.customers, facts: ["at(hall)"] } };
  const fixtures = ["counter", "desk", "dispenser", "bin", "seating"];
  for (let cell = 0, placed = 0; placed < people; cell++) {
    const kind = cell % 7 === 3 ? fixtures[cell % 5] : "customer";
    const position = [2 + (cell % across) * 2.2, 2 + Math.floor(cell / across) * 2.2];
    objects[`${kind}-${cell}`] = { label: `${kind} ${cell}`, kind, position };
    if (kind === "customer") placed++;
  }
  const [width, depth] = [0, 1].map(
    (axis) => 3 + Math.max(...Object.values(objects).map(({ position }) => position?.[axis] ?? 0)),
  );
  const hall = {
    label: "the hall",
    kind: "place",
    walled: true,
    outline: [
      [0, 0],
      [width, 0],
      [width, depth],
      [0, depth],
    ],
  };
  const events = Object.fromEntries(Object.keys(objects.customers.mix).map((id) => [id, bank.events[id]]));
  return { ...bank, name: "The great hall", areas: { hall }, passages: {}, objects, events, rules: {}, arcs: {} };
}
