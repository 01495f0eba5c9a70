/**
 * The likeliest story is one in which whoever acts in a beat gets ready for it alone. To look for that, each character has
 * an atom that says that it is their turn, which their steps need, and which the author's beats hand on.
 */
import { OPEN } from "../../logic/formula";
import { type GroundOp, positive, type Task } from "../../logic/grounding/task";
import type { ScriptBeat } from "../../logic/script";
import type { World } from "../../logic/world";
import { actingIn } from "../../model/roles";
import { eachConstant } from "../likely-cast";
import type { MotiveTask } from "./ground-motives";

/** For a condition, those whom it names. Nothing, where it could be anyone. */
export function actorsIn({ wants }: World, { events, until }: ScriptBeat): number[] | undefined {
  const actors = events.flatMap(({ operator, cast }) => actingIn(operator).map((slot) => cast[slot]));
  if (until) eachConstant(until, (entity) => wants.has(entity) && actors.push(entity));
  return (until && actors.length === 0) || actors.includes(OPEN) ? undefined : actors;
}

export function takingTurns({ world, script, agreeing, turns }: MotiveTask, task: Task): Task {
  const all = [...turns.values()];
  const turnsAt = (stage: number): number[] => {
    const beat = task.stages.at(stage)?.beat;
    return (
      (beat === undefined ? [] : actorsIn(world, script.beats[beat]))?.flatMap((who) => turns.get(who) ?? []) ?? all
    );
  };
  const ops = task.ops.map((op, i): GroundOp => {
    if (op.stage < 0)
      return { ...op, needs: [...op.needs, ...agreeing[i].flatMap((who) => turns.get(who) ?? []).map(positive)] };
    const next = turnsAt(op.stage + 1);
    if (task.stages.at(op.stage + 1)?.place !== 0) return op;
    return {
      ...op,
      adds: [...op.adds, ...next],
      deletes: [...op.deletes, ...all.filter((atom) => !next.includes(atom))],
    };
  });
  return { ...task, ops, start: [...task.start, ...turnsAt(0)] };
}
