/** Couriers on a line of stops. Coarsely, they hand parcels over from anywhere. More finely they must meet, and eat. */
const domain = (types, predicates, walk, give, more = "") => `(define (domain couriers)
  (:types courier stop parcel ${types})
  (:predicates (at ?c - courier ?s - stop) (road ?a ?b - stop) (has ?c - courier ?p - parcel) ${predicates})
  (:action walk :parameters (?c - courier ?a ?b - stop)
    :precondition (and (at ?c ?a) (road ?a ?b) ${walk[0]}) :effect (and (not (at ?c ?a)) (at ?c ?b) ${walk[1]}))
  (:action give :parameters (?c ?to - courier ?p - parcel ${give[0]})
    :precondition (and (has ?c ?p) (not (= ?c ?to)) ${give[1]}) :effect (and (not (has ?c ?p)) (has ?to ?p)))
  ${more})`;

const MEETING = ["?s - stop", "(at ?c ?s) (at ?to ?s)"];
export const COURIERS = [
  domain("", "", ["", ""], ["", ""]),
  domain("", "", ["", ""], MEETING),
  domain(
    "meal",
    "(fed ?c - courier) (served ?m - meal ?s - stop)",
    ["(fed ?c)", "(not (fed ?c))"],
    MEETING,
    `(:action eat :parameters (?c - courier ?m - meal ?s - stop)
      :precondition (and (at ?c ?s) (served ?m ?s) (not (fed ?c))) :effect (and (fed ?c) (not (served ?m ?s))))`,
  ),
];

/** `meals` has the stop of each. The couriers start at the two ends, and the first has the parcel. */
export function couriersProblem(stops, meals) {
  const names = Array.from({ length: stops }, (_, i) => `s${i}`);
  return `(define (problem round) (:domain couriers)
    (:objects c1 c2 - courier ${names.join(" ")} - stop box - parcel spare ${meals.map((_, i) => `m${i}`).join(" ")} - meal)
    (:init (at c1 s0) (at c2 s${stops - 1}) (has c1 box) (fed c1) (fed c2)
      ${names
        .slice(1)
        .map((name, i) => `(road s${i} ${name}) (road ${name} s${i})`)
        .join(" ")}
      ${meals.map((stop, i) => `(served m${i} s${stop % stops})`).join(" ")})
    (:goal (has c2 box)))`;
}
