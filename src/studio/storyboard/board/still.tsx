import { memo, type ReactNode, useEffect, useRef, useState } from "react";
import type { Id } from "../../../engine/model/ids";
import { stillOf, useFilmEdition } from "../../jobs/filming";
import { BlobImage } from "../../ui/blob-image";
import { canDraw } from "../../ui/webgl";
import { useView } from "../../view/view";

/** A card's moment as it will be played, drawn when the card comes into view. While the story has gaps, the last one stays, faded. */
export const Still = memo(function Still({ card }: { card: Id }): ReactNode {
  const edition = useFilmEdition();
  const isOn = useView((view) => view.showsStills);
  const frame = useRef<HTMLDivElement>(null);
  const [still, setStill] = useState<Blob>();
  const isPlayable = edition !== undefined;

  useEffect(() => {
    if (!frame.current || edition === undefined) return;
    let isInView = false;
    const watcher = new IntersectionObserver((entries) => {
      isInView = entries[entries.length - 1].isIntersecting;
      if (isInView) void stillOf(edition, card, () => isInView).then((blob) => isInView && blob && setStill(blob));
    });
    watcher.observe(frame.current);
    return () => {
      isInView = false;
      watcher.disconnect();
    };
  }, [card, edition, isOn]);

  if (!isOn || !canDraw() || !(isPlayable || still)) return null;
  return (
    <div className="still" ref={frame} data-stale={!isPlayable}>
      {still && <BlobImage blob={still} />}
    </div>
  );
});
