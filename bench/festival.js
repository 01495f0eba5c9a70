/** A 65-object world that is not the bank, and in which no two of the 24 characters are alike. It comes in as PDDL. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beatwright, lamaFirst, median, round, scratch } from "./measure.js";

const DOMAIN = `(define (domain festival) (:requirements :strips :typing :negative-preconditions :equality)
  (:types person place thing)
  (:predicates (at ?p - person ?l - place) (road ?a ?b - place) (has ?p - person ?t - thing) (lies ?t - thing ?l - place)
    (knows ?a ?b - person) (trusts ?a ?b - person) (likes ?p - person ?t - thing) (roams ?p - person) (busy ?p - person)
    (recipe ?from ?to - thing) (skilled ?p - person ?t - thing) (shown ?t - thing ?l - place))
  (:action walk :parameters (?p - person ?a ?b - place)
    :precondition (and (at ?p ?a) (road ?a ?b) (roams ?p)) :effect (and (not (at ?p ?a)) (at ?p ?b)))
  (:action rouse :parameters (?p ?q - person ?l - place)
    :precondition (and (at ?p ?l) (at ?q ?l) (roams ?p) (trusts ?q ?p)) :effect (roams ?q))
  (:action greet :parameters (?p ?q - person ?l - place)
    :precondition (and (at ?p ?l) (at ?q ?l) (not (= ?p ?q))) :effect (and (knows ?p ?q) (knows ?q ?p)))
  (:action vouch :parameters (?p ?q ?r - person ?l - place)
    :precondition (and (at ?p ?l) (at ?q ?l) (trusts ?q ?p) (trusts ?p ?r) (knows ?q ?r)) :effect (trusts ?q ?r))
  (:action treat :parameters (?p ?q - person ?t - thing ?l - place)
    :precondition (and (at ?p ?l) (at ?q ?l) (knows ?p ?q) (has ?p ?t) (likes ?q ?t))
    :effect (and (not (has ?p ?t)) (trusts ?q ?p)))
  (:action gather :parameters (?p - person ?t - thing ?l - place)
    :precondition (and (at ?p ?l) (lies ?t ?l)) :effect (has ?p ?t))
  (:action hand :parameters (?p ?q - person ?t - thing ?l - place)
    :precondition (and (at ?p ?l) (at ?q ?l) (has ?p ?t) (trusts ?p ?q)) :effect (and (not (has ?p ?t)) (has ?q ?t)))
  (:action commission :parameters (?p ?q - person ?from ?to - thing ?l - place)
    :precondition (and (at ?p ?l) (at ?q ?l) (trusts ?q ?p) (skilled ?q ?to) (recipe ?from ?to) (has ?p ?from))
    :effect (and (not (has ?p ?from)) (has ?p ?to)))
  (:action show :parameters (?p - person ?t - thing ?l - place)
    :precondition (and (at ?p ?l) (has ?p ?t)) :effect (shown ?t ?l)))`;

const upTo = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join(" ");
const PEOPLE = 24;
const PLACES = 9;
const THINGS = 32;
const CRAFTS = 6;
const road = (a, b) => `(road l${a} l${b}) (road l${b} l${a})`;

/** The hero has six things made, each from the last, by makers who must first be won over. */
const PROBLEM = `(define (problem fair) (:domain festival)
  (:objects ${upTo(PEOPLE, (i) => `p${i}`)} - person ${upTo(PLACES, (i) => `l${i}`)} - place ${upTo(THINGS, (i) => `t${i}`)} - thing)
  (:init (roams p0) (lies t0 l4) ${upTo(PLACES, (i) => road(i, (i + 1) % PLACES))}
    ${upTo(PEOPLE, (i) => `(at p${i} l${(i * 4) % PLACES}) (likes p${i} t${CRAFTS + 1 + i}) (lies t${CRAFTS + 1 + i} l${(i * 7 + 2) % PLACES})`)}
    ${upTo(CRAFTS, (i) => `(recipe t${i} t${i + 1}) (skilled p${i + 1} t${i + 1})`)})
  (:goal (shown t${CRAFTS} l0)))`;

export function festival() {
  const [domain, problem, project] = ["domain.pddl", "problem.pddl", "festival.story.json"].map((name) =>
    join(scratch, name),
  );
  writeFileSync(domain, DOMAIN);
  writeFileSync(problem, PROBLEM);
  beatwright("import", domain, problem, "-o", project);
  const answers = [0, 1, 2].map(() =>
    JSON.parse(beatwright("complete", project, "--json", "--time-limit", "60").stdout),
  );
  const peer = lamaFirst(domain, problem);
  const row = {
    events: answers[0].beats.flat().length,
    "first call ms": median(answers.map(({ stats }) => stats.ms)),
    ...(peer && { "lama-first ms": peer.isSolved ? round(peer.ms, 0) : "unsolved" }),
  };
  console.table({ festival: row });
}
