/** A small world in which facts run out and a routine stacks wood. */
import { arcOf } from "./playing";
import { counter, hamlet, offer } from "./towns";
import { event, fact } from "./worlds";

export const mill = hamlet({
  facts: {
    dark: fact("the power is off", "", { lasts: 90, afterwards: ["alarm"] }),
    alarm: fact("the alarm rings"),
    dazed: fact("{who} is dazed", "who:person", { lasts: 30, afterwards: ["cross(who)"] }),
    cross: fact("{who} is cross", "who:person"),
    hunger: counter("who:person", 10, { perHour: 120 }),
    stacked: fact("the wood is stacked"),
    armed: fact("the cutters are at hand"),
    paid: fact("the bill is paid"),
    seen: fact("the stars have been seen"),
    comet: fact("a comet is seen"),
  },
  objects: { bo: { label: "Bo", kind: "guest", position: [5, 5] } },
  kinds: { guest: { label: "Guest", character: true } },
  affordances: { chop: offer("work", "block:block who:person", 60, { effects: ["stacked"] }) },
  events: {
    fetch: event("Fetch", "who:guest", [], ["armed"], { sentence: "{who} fetches the cutters" }),
    cut: event("Cut", "who:guest", ["armed"], ["dark"], { sentence: "{who} cuts the power" }),
    pay: event("Pay", "who:guest", [], ["paid"], { sentence: "{who} pays" }),
    leave: event("Leave", "who:guest", ["paid"], [], { sentence: "{who} leaves" }),
    flee: event("Flee", "who:guest", ["alarm"], [], { sentence: "{who} flees" }),
    burn: event("Burn", "who:guest", ["stacked"], [], { sentence: "{who} lights a fire" }),
    gaze: event("Gaze", "who:guest", ["dark"], ["seen"], { sentence: "{who} looks at the stars" }),
    wave: event("Wave", "who:guest", [], [], { sentence: "{who} waves" }),
  },
});

export const withArc = (rows, more, base = mill) => ({ ...base, arcs: { main: arcOf(base, rows, more) } });
export const way = (to, when, more) => ({ id: `to-${to}`, to, when, ...more });
export const CUTTING = ["fetch bo", "cut bo"];
