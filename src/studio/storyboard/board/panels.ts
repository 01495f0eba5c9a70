/**
 * An arc as a chart. A beat is a panel with a cell for each card. A beat that only names a branch is the heading of the
 * next, and one that only jumps is the line that it makes, so that the board shows the story and not how it is listed.
 */
import type { Id } from "../../../engine/model/ids";
import { isOnlySteering } from "../../../engine/model/part-beat";
import type { Arc, Beat } from "../../../engine/model/project";
import { isBare, isOnlyName, runsOn, steeringOf } from "../../../engine/model/steering";
import type { Lead } from "../../../engine/model/way-edits";
import type { Chart, ChartLine, ChartNode } from "../../../layout/chart";
import { type Fold, foldsByRow } from "../../document/folds";

export const START = "start of the story";
export const HEAD_HEIGHT = 30;
const CARD_HEIGHT = 196;
const PILL_HEIGHT = 56;

export interface Panel extends ChartNode {
  /** A junction forks, calls, jumps or is only a name. An end is an ending, a return or a stop. */
  sort: "start" | "act" | "beat" | "junction" | "end" | "fold";
  /** Those that it stands for, in order. */
  beats: Beat[];
  /** The row of the one that it chiefly is, and that beat. */
  row: number;
  beat?: Beat;
  /** Where the story could go on, if it leads nowhere. */
  tail?: Lead;
  fold?: Fold;
}

export interface Line extends ChartLine {
  lead: Lead;
  /** The beat that it leaves, and the one that it leads to. */
  beat?: Beat;
  target: Id;
}

export interface StoryChart extends Chart {
  nodes: Panel[];
  lines: Line[];
  /** By the id of a beat. */
  panelOf: Map<Id, Panel>;
}

export const lineId = (lead: Lead): string =>
  lead.type === "start" ? "from the start" : `${lead.type} ${lead.beat} ${(lead.type === "after" && lead.way) || ""}`;

const countCells = ({ cards, until }: Beat): number => cards.length + Number(until !== undefined);

const isEnd = (beat: Beat): boolean => steeringOf(beat) === "ending" || steeringOf(beat) === "return";

const isMereJump = (beat: Beat): boolean => steeringOf(beat) === "jump" && (beat.exits ?? []).every(isBare);

const pill = (id: string, sort: Panel["sort"], beats: Beat[], row: number, beat?: Beat): Panel => ({
  id,
  sort,
  beats,
  row,
  beat,
  cells: 1,
  cellHeight: PILL_HEIGHT,
});

class Charter {
  readonly nodes: Panel[] = [{ ...pill(START, "start", [], -1), alone: "left", cellHeight: 36 }];
  readonly lines: Line[] = [];
  readonly panelOf = new Map<Id, Panel>();
  /** The panel at which lines to a beat arrive, where that is its act's heading. */
  private readonly headings = new Map<Id, Panel>();
  private readonly ledTo = new Set<Id>();

  /** `folds` and `frames` are by row. */
  constructor(
    private readonly beats: Beat[],
    private readonly folds: (Fold | undefined)[],
    private readonly frames: (Fold | undefined)[],
  ) {
    for (const { exits, calls } of beats) {
      for (const { to } of exits ?? []) this.ledTo.add(to);
      if (calls !== undefined) this.ledTo.add(calls);
    }
    for (let row = 0; row < beats.length;) row = this.addFrom(row);
    if (beats.length > 0) this.addLine(this.nodes[0], { type: "start" }, undefined, beats[0].id);
    else this.nodes[0].tail = { type: "start" };
    for (const [row, beat] of beats.entries()) this.addLinesFrom(beat, row);
  }

  /** Nothing comes to it but the beat above, and nothing begins there. */
  private onlyFollows(row: number): boolean {
    const beat = this.beats.at(row);
    if (!beat || this.folds[row] || !runsOn(this.beats[row - 1])) return false;
    return !this.ledTo.has(beat.id) && (beat.act ?? beat.label) === undefined;
  }

  private addFold(fold: Fold, row: number): void {
    const beats = fold.rows.filter((each) => this.folds[each] === fold).map((each) => this.beats[each]);
    const panel = { ...pill(`${fold.sort} fold ${fold.id}`, "fold", beats, row, beats[0]), fold };
    this.nodes.push(Object.assign(panel, { head: HEAD_HEIGHT, cellHeight: CARD_HEIGHT }));
    for (const { id } of beats) this.panelOf.set(id, panel);
  }

  /** Returns the next row that has no panel yet. */
  private addFrom(first: number): number {
    const { beats } = this;
    const top = beats[first];
    const fold = this.folds[first];
    if (top.act !== undefined && fold?.sort !== "act" && (!fold || !this.panelOf.has(top.id))) {
      this.nodes.push({ ...pill(`act ${top.id}`, "act", [top], first, top), alone: "across", cellHeight: 44 });
      this.headings.set(top.id, this.nodes[this.nodes.length - 1]);
    }
    if (fold) {
      if (!this.panelOf.has(top.id)) this.addFold(fold, first);
      return first + 1;
    }
    const isPlain = ({ note, when }: Beat): boolean => (note ?? when) === undefined;
    const isName = isOnlyName(top) && isPlain(top);
    const row = isName && this.onlyFollows(first + 1) ? first + 1 : first;
    const next = this.onlyFollows(row + 1) ? beats[row + 1] : undefined;
    const isTrailed =
      next && isOnlySteering(next) && isPlain(next) && (isMereJump(next) || steeringOf(next) === "stop");
    const end = row + (isTrailed ? 2 : 1);
    this.addPanel(beats.slice(first, end), row, this.frames[row] ?? this.frames[first]);
    return end;
  }

  private addPanel(own: Beat[], row: number, frame: Fold | undefined): void {
    const beat = this.beats[row];
    const cells = countCells(beat);
    const isOver = isEnd(beat) || (steeringOf(beat) === "stop" && own.every(isOnlySteering));
    const panel = pill(beat.id, cells > 0 ? "beat" : isOver ? "end" : "junction", own, row, beat);
    if (cells > 0) Object.assign(panel, { cells, head: HEAD_HEIGHT, cellHeight: CARD_HEIGHT });
    else if (isOver || steeringOf(beat) === "fork") panel.alone = "middle";
    panel.group = frame?.id;
    this.nodes.push(panel);
    for (const { id } of own) this.panelOf.set(id, panel);
    if (cells === 0 || !isOver) return;
    const last: Panel = { ...pill(`end ${beat.id}`, "end", [beat], row, beat), alone: "middle", group: frame?.id };
    const lead: Lead = { type: "after", beat: beat.id };
    this.nodes.push(last);
    this.lines.push({ id: lineId(lead), from: panel.id, to: last.id, lead, beat, target: beat.id });
  }

  private addLine(from: Panel, lead: Lead, beat: Beat | undefined, target: Id, hasLabel = false): void {
    const own = this.panelOf.get(target);
    const to = (lead.type === "into" || (own === from && from.fold) ? undefined : this.headings.get(target)) ?? own;
    if (!to || (to === from && (from.fold ?? (lead.type === "after" && lead.way === undefined)))) return;
    // Of all that leads out of a fold to one place, one line is shown.
    if (from.fold && this.lines.some((line) => line.from === from.id && line.to === to.id)) return;
    this.lines.push({
      id: lineId(lead),
      from: from.id,
      to: to.id,
      hasLabel: hasLabel && !from.fold,
      lead,
      beat,
      target,
    });
  }

  private addLinesFrom(beat: Beat, row: number): void {
    const { id, exits = [], calls = "" } = beat;
    const panel = this.panelOf.get(id);
    const heading = this.headings.get(id);
    if (!panel) return;
    if (heading) this.addLine(heading, { type: "into", beat: id }, undefined, id);
    const steering = steeringOf(beat);
    const next = runsOn(beat) ? this.beats.at(row + 1) : undefined;
    const lead: Lead = { type: "after", beat: id };
    if (steering === "call") this.addLine(panel, { type: "call", beat: id }, beat, calls, true);
    if (next) this.addLine(panel, lead, beat, next.id);
    else if (steering === "jump" || steering === "fork")
      for (const exit of exits) this.addLine(panel, { ...lead, way: exit.id }, beat, exit.to, !isMereJump(beat));
    else if (!isEnd(beat) && (panel.sort === "beat" || panel.sort === "junction")) panel.tail = lead;
  }
}

export function chartOf({ beats }: Arc, folds: Fold[] = [], frames: Fold[] = []): StoryChart {
  const { nodes, lines, panelOf } = new Charter(beats, foldsByRow(folds), foldsByRow(frames));
  return { nodes, lines, panelOf };
}
