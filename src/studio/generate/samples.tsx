/** Live examples beside an editor, made afresh in a worker a moment after every edit. */
import { CircleX, Dices, LoaderCircle, Sparkles } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Samples } from "../../engine/generation/samples";
import { GENERATION_PARTS } from "../../engine/logic/world";
import type { Project } from "../../engine/model/project";
import type { Fault, Subject } from "../../workers/generator.worker";
import { openPlace } from "../commands/navigation";
import { useProject } from "../document/derived";
import { IconButton } from "../forms/fields";
import { newGenerator } from "../jobs/generation";
import { WorkerStopped } from "../jobs/worker-link";
import { placeName } from "./places";

const SETTLING_MS = 200;

const sampler = newGenerator();

interface Answer {
  project: Project;
  round: number;
  found: Samples | Fault;
}

function Shown({ found, project, isText }: Omit<Answer, "round"> & { isText: boolean }): ReactNode {
  if ("reason" in found)
    return (
      <p className="note error section-note" role="status">
        <CircleX size={14} aria-hidden />
        <span>
          {found.place && (
            <button className="way" onClick={() => openPlace(found.place)}>
              {placeName(project, found.place)}:
            </button>
          )}{" "}
          {found.reason}
        </span>
      </p>
    );
  return (
    <>
      {found.summary && <p className="section muted">{found.summary}</p>}
      {found.samples.map(({ title, note, lines }, i) => (
        <article key={i} className="section example">
          {isText ? <p>{title.trim() ? title : <i className="muted">Nothing</i>}</p> : <strong>{title}</strong>}
          {note && <small className="muted">{note}</small>}
          {lines.length > 0 && (
            <ul>
              {lines.map(({ text, isInserted, isHeading }, line) => (
                <li key={line} className={isHeading ? "eyebrow" : undefined}>
                  {text}{" "}
                  {isInserted && <Sparkles size={12} className="mark-planner" aria-label="Added by the planner" />}
                </li>
              ))}
            </ul>
          )}
        </article>
      ))}
    </>
  );
}

function LiveSamples({ type, id }: Subject): ReactNode {
  const project = useProject();
  const [round, setRound] = useState(0);
  const [answer, setAnswer] = useState<Answer>();
  useEffect(() => {
    let isBusy = false;
    async function ask(): Promise<void> {
      isBusy = true;
      try {
        const found = await sampler.call<Samples | Fault>((remote) =>
          remote.sample(sampler.updateFor(GENERATION_PARTS), { type, id }, round),
        );
        setAnswer({ project, round, found });
      } catch (error) {
        if (!(error instanceof WorkerStopped))
          setAnswer({ project, round, found: { reason: String(error), place: "" } });
      }
      isBusy = false;
    }
    const timer = setTimeout(() => void ask(), type === "symbol" ? 0 : SETTLING_MS);
    return () => {
      clearTimeout(timer);
      if (isBusy && type !== "symbol") sampler.stop();
    };
  }, [project, type, id, round]);
  const isStale = answer?.project !== project || answer.round !== round;
  return (
    <>
      <div className="bar page-bar">
        <h2 className="grow">Samples</h2>
        {isStale && <LoaderCircle size={14} className="spin muted" aria-label="Being made" />}
        <IconButton label="Other samples" onClick={() => setRound(round + 1)}>
          <Dices size={16} aria-hidden />
        </IconButton>
      </div>
      <div className="scroll page" tabIndex={0} aria-busy={isStale}>
        {answer && <Shown {...answer} isText={type === "symbol"} />}
      </div>
    </>
  );
}

export function SamplePane({ type, id }: Pick<Subject, "type"> & { id: string | undefined }): ReactNode {
  return (
    <section className="pane examples" aria-label="Samples">
      {id !== undefined && <LiveSamples key={id} type={type} id={id} />}
    </section>
  );
}
