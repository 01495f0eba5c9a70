/** New intentions and drives. */
import { rows } from "../model/ids";
import type { Project } from "../model/project";
import { addRow, type Made } from "../model/tables";
import { plainestCharacter } from "./kinds";

const COLORS = ["#d9705a", "#5a8fd9", "#5fae7a", "#c9a23f", "#9a74c9", "#4fb0b8", "#d672a0"];

export const addIntention = (project: Project, label = "New intention"): ReturnType<typeof addRow> =>
  addRow(project, "intentions", label, { label, color: COLORS[rows(project.intentions).length % COLORS.length] });

export const addDrive = (project: Project): Made =>
  addRow(project, "facts", "hunger", {
    sentence: "{who} has a hunger of {amount}",
    roles: [{ id: "who", kind: plainestCharacter(project) }],
    counter: { least: 0, most: 100, step: 20, perHour: 15 },
  });
