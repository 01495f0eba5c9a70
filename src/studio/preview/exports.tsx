/** The story as pictures: a storyboard to print, and a video. Each has a worker of its own, which Cancel ends. */
import { proxy } from "comlink";
import { Download } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { branches } from "../../engine/model/arcs";
import { idFromLabel } from "../../engine/model/ids";
import type { VideoOptions } from "../../workers/film.worker";
import { Check, Line, Select } from "../forms/fields";
import { RouteChoices } from "../forms/route-choices";
import { loadStory, newFilmer } from "../jobs/filming";
import { currentStory } from "../jobs/story";
import { LanguagePicker } from "../stage/language-picker";
import { download } from "../storage/pickers";
import { Modal } from "../ui/modal";
import { useView } from "../view/view";
import { close, failing } from "./film-dialog";
import { Printable } from "./printable";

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
        {branches(currentStory().arc) && <RouteChoices />}
        <LanguagePicker />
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
