/** The story as pictures: a storyboard to print, and a video. Each has a worker of its own, which Cancel ends. */
import { proxy } from "comlink";
import { Download, Printer } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { capitalise } from "../../engine/logic/describe";
import { cardsOf } from "../../engine/model/arcs";
import { idFromLabel } from "../../engine/model/ids";
import type { VideoOptions } from "../../workers/film.worker";
import { Check, Line, Select } from "../forms/fields";
import { download } from "../storage/files";
import { currentProject, currentStory } from "../store/derived";
import { loadStory, newFilmer } from "../store/filming";
import { reportFailure } from "../store/notices";
import { openDialog, useView } from "../store/view";
import { WorkerStopped } from "../store/worker-link";
import { BlobImage } from "../ui/blob-image";
import { Modal } from "../ui/modal";
import { usePageMark } from "../ui/page-mark";

const PRINT_HEIGHT = 405;
const close = (): void => openDialog(undefined);

const failing =
  (title: string) =>
  (error: unknown): void => {
    if (error instanceof WorkerStopped) return;
    close();
    reportFailure(title, error);
  };

function Printable(): ReactNode {
  const [{ arc, review }] = useState(currentStory);
  const [stills, setStills] = useState<(Blob | undefined)[]>([]);
  const panels = arc.beats.flatMap(({ cards }, row) => cards.map(({ id }) => ({ id, beat: row + 1 })));
  useEffect(() => {
    const filmer = newFilmer();
    async function draw(): Promise<void> {
      await loadStory(filmer);
      for (const { id } of cardsOf(arc)) {
        const still = await filmer.call((remote) => remote.still(id, PRINT_HEIGHT));
        setStills((known) => [...known, still]);
      }
    }
    draw().catch(failing("The pictures could not be made"));
    return () => filmer.stop();
  }, [arc]);
  usePageMark("shows-printable");
  const isDone = stills.length === panels.length;
  return (
    <Modal title={`${currentProject().name}: ${arc.label}`} className="full printable" onClose={close}>
      <ol className="panels" tabIndex={0} aria-label="Panels">
        {panels.map(({ id, beat }, i) => (
          <li key={id}>
            <div className="still">{stills[i] && <BlobImage blob={stills[i]} />}</div>
            <p>
              <strong>{beat}</strong> {capitalise(review.cards.get(id)?.sentence ?? "")}.
            </p>
          </li>
        ))}
      </ol>
      <div className="actions row">
        {!isDone && (
          <progress className="grow" aria-label="Drawing the pictures" value={stills.length} max={panels.length} />
        )}
        <button className="button outlined" onClick={close}>
          {isDone ? "Close" : "Cancel"}
        </button>
        <button className="button primary" disabled={!isDone} onClick={() => print()}>
          <Printer size={16} aria-hidden /> Print, or save as PDF
        </button>
      </div>
    </Modal>
  );
}

function Video(): ReactNode {
  const [options, setOptions] = useState<VideoOptions>({ format: "mp4", height: 720, hasCaptions: true });
  const [share, setShare] = useState<number>();
  const [filmer] = useState(newFilmer);
  useEffect(() => () => filmer.stop(), [filmer]);
  async function render(): Promise<void> {
    const name = `${idFromLabel(currentStory().arc.label, "story")}.${options.format}`;
    setShare(0);
    await loadStory(filmer);
    const video = await filmer.call<Blob | { error: string }>((remote) =>
      remote.video(
        options,
        proxy((done: number) => setShare(done)),
      ),
    );
    if ("error" in video) throw new Error(video.error);
    download(name, video);
    close();
  }
  return (
    <Modal title="Render a video" onClose={close}>
      <p className="muted">
        Every frame is drawn in full detail, through the director's camera, so it plays smoothly however slow this
        machine is.
      </p>
      <fieldset className="section" disabled={share !== undefined}>
        <Line label="File">
          <Select
            label="Format"
            value={options.format}
            options={[
              ["mp4", "MP4"],
              ["webm", "WebM"],
            ]}
            onChange={(format) => setOptions({ ...options, format })}
          />
          <Select<number>
            label="Size"
            value={options.height}
            options={[
              [180, "Draft, 320 × 180"],
              [360, "640 × 360"],
              [720, "1280 × 720"],
              [1080, "1920 × 1080"],
            ]}
            onChange={(height) => setOptions({ ...options, height })}
          />
        </Line>
        <Check
          label="Captions"
          value={options.hasCaptions}
          onChange={(hasCaptions) => setOptions({ ...options, hasCaptions })}
        />
      </fieldset>
      <div className="actions row">
        {share !== undefined && <progress className="grow" aria-label="Rendering" value={share} />}
        <button className="button outlined" onClick={close}>
          Cancel
        </button>
        <button
          className="button primary"
          disabled={share !== undefined}
          onClick={() => void render().catch(failing("The video could not be made"))}
        >
          <Download size={16} aria-hidden /> Render
        </button>
      </div>
    </Modal>
  );
}

export function Exports(): ReactNode {
  const dialog = useView((view) => view.dialog);
  return dialog === "print" ? <Printable /> : dialog === "video" && <Video />;
}
