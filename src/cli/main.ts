#!/usr/bin/env node
/** The command line. Each command is loaded only when it runs, so that small jobs start quickly. */
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { LIMITS } from "../engine/model/limits";
import { InputError } from "../engine/model/problem";
import type { Point } from "../engine/model/project";
import { EXPORT_FORMATS } from "../exports/formats";
import { EXIT } from "./exit";
import { complaintAbout } from "./files";
import { print, STANDARD_OUTPUT } from "./print";

function numberFrom(low: number, high: number, isWhole = false): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? NaN : Number(text);
    if (value >= low && value <= high && (!isWhole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Expected a ${isWhole ? "whole " : ""}number from ${low} to ${high}.`);
  };
}

function point(text: string): Point {
  const [x, z, ...rest] = text.split(",").map((part) => (part.trim() === "" ? NaN : Number(part)));
  if (Number.isFinite(x) && Number.isFinite(z) && rest.length === 0) return [x, z];
  throw new InvalidArgumentError("Expected two numbers with a comma between them, such as 3,-7.5.");
}

/** The first four are also those of the program as a whole. */
const EXAMPLES = [
  "studio --port 5000",
  "complete example:bank --arc ending",
  "export example:bears --to ink -o bears.ink",
  "check example:bank --json",
  "routes example:bank --arc way-in",
  'complete example:bank --arc way-in --choose "Bribe him" --choose "Slip away"',
  "export example:bank --to html --arc heist -o heist.html",
  "export example:bears --to csv --language French -o lines.csv",
  "simulate example:villages --seconds 3600 --population 1000",
  "playtest example:bears --runs 20",
  "generate example:frontier --seed 7 --areas 20 -o world.story.json",
  "import domain.pddl problem.pddl -o world.story.json",
  "plan domain.pddl problem.pddl",
  "plan treasure.txt --utility 1",
  "refine coarse.pddl fine.pddl problem.pddl history.txt",
  "translate my.story.json lines.csv -o my.story.json",
  "merge base.story.json mine.story.json theirs.story.json -o merged.story.json",
  `run example:bears <<< '{"method": "step", "args": [5]}'`,
];

const MERGE_DRIVER = `
To make it git's merge driver:
  git config merge.beatwright.driver "npx beatwright merge %O %A %B"
  echo "*.story.json merge=beatwright" >> .gitattributes`;

const program = new Command("beatwright")
  .description("Lay out the moments that matter. A planner fills in the rest.\nPROJECT is a path, or example:NAME.")
  .version(version)
  .configureOutput({ writeOut: print })
  .exitOverride();

function command<Args extends unknown[]>(
  usage: string,
  load: () => Promise<(...args: Args) => number | Promise<number>>,
): Command {
  return program.command(usage, { isDefault: usage === "studio" }).action(async (...args: Args) => {
    process.exitCode = await (await load())(...args);
  });
}

const searching = (each: Command): Command =>
  each
    .option("--time-limit <seconds>", "answer undecided after this long", numberFrom(0, 1e9))
    .option("--memory-limit <MB>", "answer undecided rather than use more (default: 1024)", numberFrom(1, 1e6));

const routed = (each: Command): Command =>
  searching(each)
    .option(
      "--choose <CHOICE>",
      "make this choice when it is offered; give it again for the next",
      (choice, earlier: string[] = []) => [...earlier, choice],
    )
    .option("--through <BEAT>", "first take the shortest route to this beat, branch or ending");

command("studio", async () => (await import("./studio")).studio)
  .description("serve the studio on this machine")
  .option("--port <N>", "the port to listen on (default: 4780, or the next that is free)", numberFrom(0, 65535, true))
  .option("--no-open", "do not open a browser");

command("check <PROJECT>", async () => (await import("./check")).check)
  .description("list a project's problems, each with its line, such as a dead end and the choices that lead to it")
  .option("--strict", "exit 1 for warnings too")
  .option("--json", "answer in JSON");

command("routes <PROJECT>", async () => (await import("./routes")).routes)
  .description("say of each beat, option and ending whether it can be reached, and by which shortest route")
  .option("--arc <ID>", "the arc (default: the first)")
  .option("--json", "answer in JSON");

routed(command("complete <PROJECT>", async () => (await import("./complete")).complete))
  .description("complete an arc or an outline, and print it as an outline")
  .addOption(new Option("--arc <ID>", "the arc to complete (default: the first)").conflicts("outline"))
  .option("--outline <FILE>", "complete this outline instead")
  .option("-o, --output <FILE>", "write the answer to a file")
  .option("--json", "answer in JSON");

routed(command("simulate <PROJECT>", async () => (await import("./simulate")).simulate))
  .description("complete a story and play it as fast as possible")
  .requiredOption("--seconds <N>", "how much story time to play", numberFrom(0, 1e12))
  .option("--arc <ID>", "the arc to play (default: the first)")
  .option("--seed <N>", "the seed for anything left to chance", numberFrom(0, 2 ** 32 - 1, true))
  .addOption(new Option("--detail <mode>", "the level of detail").choices(["auto", "full", "lowest"]).default("auto"))
  .option("--observer <X,Z>", "where the observer stands", point)
  .option("--population <N>", "repeat the world until it has this many people", numberFrom(1, LIMITS.population, true))
  .option("--json", "answer in JSON");

command("playtest <PROJECT>", async () => (await import("./playtest")).playtestCommand)
  .description("play the story many times with unruly automatic players")
  .requiredOption("--runs <N>", "how many times", numberFrom(1, 1e7, true))
  .option("--seed <N>", "the seed for what the players do", numberFrom(0, 2 ** 32 - 1, true))
  .option("--json", "answer in JSON");

command("generate <PROJECT>", async () => (await import("./generate")).generate)
  .description("generate a world and its quests from a project's grammar, history rules and templates")
  .requiredOption("--seed <N>", "the seed", numberFrom(0, 2 ** 32 - 1, true))
  .requiredOption("--areas <N>", "how many areas to enter", numberFrom(1, LIMITS.generatedAreas, true))
  .option("--quest <ID>", "story first: make the first area fit this quest template")
  .requiredOption("-o, --output <FILE>", "the project file to write");

command("import <FILE> [OTHERS...]", async () => (await import("./import")).importCommand)
  .usage("[DOMAIN...] PROBLEM -o FILE")
  .description("make a project from PDDL or a Sabre problem; several PDDL domains become its levels of detail")
  .requiredOption("-o, --output <FILE>", "the project file to write");

searching(command("plan <FILE> [OTHER]", async () => (await import("./plan")).plan))
  .usage("[DOMAIN] PROBLEM [options]")
  .description("solve a PDDL problem and print one action a line, or a Sabre problem and print an explained story")
  .option(
    "--utility <N>",
    "for Sabre: what the author's utility must reach (default: more than it starts at)",
    numberFrom(-1e15, 1e15),
  )
  .option("--stats", "report the states looked at and when each phase began");

searching(command("refine <ABSTRACT> <DETAILED> <PROBLEM> <HISTORY>", async () => (await import("./refine")).refine))
  .description("turn a history of abstract steps into the events of a detailed domain")
  .addHelpText("after", "\nHISTORY has one step a line, with | between its events: walk(ann, hall, yard) | wait(bob)")
  .option("--json", "answer in JSON");

routed(command("export <PROJECT>", async () => (await import("./export")).exportCommand))
  .description("write the story in another format, and list what that could not carry")
  .addOption(
    new Option("--to <FORMAT>", "the format").choices([...EXPORT_FORMATS, "pddl", "outline"]).makeOptionMandatory(),
  )
  .requiredOption("-o, --output <PATH>", "the file to write, or for pddl the folder")
  .option("--arc <ID>", "this arc alone (default: the whole story, or where a format has one arc, the first)")
  .option("--language <NAME>", "in this imported language, or for csv, with its translations so far")
  .option("--unfinished", "export it even if an arc cannot be completed, or is undecided");

command("translate <PROJECT> <CSV>", async () => (await import("./translate")).translate)
  .description("take in a translated CSV of lines, and flag those that are stale")
  .option("--language <NAME>", "the language, if the CSV's header does not name it")
  .requiredOption("-o, --output <FILE>", "the project file to write");

command("merge <BASE> <OURS> <THEIRS>", async () => (await import("./merge")).merge)
  .description("merge two edited copies of a project into OURS, record by record; exits 1 if they conflict")
  .addHelpText("after", MERGE_DRIVER)
  .option("-o, --output <FILE>", "write the merged project there instead")
  .option("--json", "answer in JSON");

command("run <PROJECT>", async () => (await import("./run")).run)
  .description("play the story for a game in any engine, as JSON lines on standard input and output")
  .option("--background", "let crowds, agents and townspeople live around the story");

for (const each of [program, ...program.commands]) {
  const examples = EXAMPLES.filter((example, i) => (each === program ? i < 4 : example.startsWith(`${each.name()} `)));
  each.addHelpText("after", `\nExamples:\n${examples.map((example) => `  beatwright ${example}`).join("\n")}`);
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no fault.
  const isClosed = ["EPIPE", "ECONNRESET", "EOF"].includes(error.code ?? "");
  process.exit(isClosed ? process.exitCode : report(complaintAbout(STANDARD_OUTPUT, error)));
});

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  console.error(error instanceof InputError ? `beatwright: ${error.message}` : error);
  return error instanceof InputError ? EXIT.badInput : EXIT.fault;
}

const first = process.argv.at(2);
if (
  first !== undefined &&
  !first.startsWith("-") &&
  first !== "help" &&
  !program.commands.some((each) => each.name() === first)
) {
  process.exitCode = report(new InputError(`There is no command called "${first}". "beatwright --help" lists them.`));
} else {
  program.parseAsync().catch((error: unknown) => (process.exitCode = report(error)));
}
