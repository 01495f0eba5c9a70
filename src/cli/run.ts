/** The runtime, as JSON lines: one answer on standard output for each request on standard input. */
import { once } from "node:events";
import { completeArc, type Game, type GameOptions, loadProject, type Project, startGame } from "../engine";
import { background } from "../engine/background";
import { LIMITS } from "../engine/model/limits";
import { parseJson } from "../engine/model/parse-json";
import { InputError } from "../engine/model/problem";
import { EXIT } from "./exit";
import { readInput } from "./files";
import { printJson } from "./print";

const OF_GAME = [
  "step",
  "report",
  "status",
  "prompts",
  "offers",
  "send",
  "moveObservers",
  "holds",
  "set",
  "things",
  "save",
] as const satisfies (keyof Game)[];
const METHODS = ["project", "completeArc", "startGame", ...OF_GAME];

class Session {
  private game?: Game;

  constructor(
    private project: Project,
    private readonly usual: GameOptions,
  ) {}

  private start(options: unknown = {}): Game {
    const all: unknown = typeof options === "object" ? { ...this.usual, ...options } : options;
    return (this.game = Reflect.apply(startGame, undefined, [this.project, all]));
  }

  call(method: unknown, args: unknown[]): unknown {
    const own = OF_GAME.find((name) => name === method);
    if (own) return Reflect.apply((this.game ?? this.start())[own], this.game, args);
    if (method === "project") return this.project;
    if (method === "startGame") return void this.start(args[0]);
    if (method !== "completeArc") throw new InputError(`Expected one of ${METHODS.join(", ")}.`, "method");
    const { project = this.project, ...answer } = Reflect.apply(completeArc, undefined, [this.project, args[0]]);
    this.project = project;
    return answer;
  }

  answer(line: string | undefined): object {
    let id: unknown;
    try {
      if (line === undefined) throw new InputError(`A line may be at most ${LIMITS.fileBytes / 1e6} MB.`);
      const request = parseJson(line);
      if (typeof request !== "object" || request === null || Array.isArray(request))
        throw new InputError('A request is an object, such as {"method": "step", "args": [1]}.');
      const { method, args = [], id: own }: Record<string, unknown> = { ...request };
      id = own;
      if (!Array.isArray(args)) throw new InputError("Expected a list.", "args");
      return {
        id,
        result:
          this.call(
            method,
            args.map((arg: unknown) => arg ?? undefined),
          ) ?? null,
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { id, error: error.message };
    }
  }
}

/** A line that is too long is not kept, and comes as undefined. */
async function* linesOf(input: AsyncIterable<string>): AsyncGenerator<string | undefined> {
  let line: string | undefined = "";
  for await (const chunk of input)
    for (const [i, part] of chunk.split("\n").entries()) {
      if (i > 0) yield line;
      const start: string | undefined = i > 0 ? "" : line;
      line = start !== undefined && start.length + part.length <= LIMITS.fileBytes ? start + part : undefined;
    }
  yield line;
}

export async function run(name: string, options: { background?: boolean }): Promise<number> {
  const session = new Session(readInput(name, loadProject), options.background ? { background } : {});
  for await (const line of linesOf(process.stdin.setEncoding("utf8"))) {
    const request = line?.trim();
    if (request !== "" && !printJson(session.answer(request))) await once(process.stdout, "drain");
  }
  return EXIT.done;
}
