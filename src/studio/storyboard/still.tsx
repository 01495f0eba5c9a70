import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Id } from "../../engine/model/ids";
import { stillOf } from "../jobs/filming";
import { useOfStory } from "../jobs/story";
import { BlobImage } from "../ui/blob-image";
import { canDraw } from "../ui/webgl";
import { useView } from "../view/view";

/** A card's moment as it will be played, drawn when the card comes into view. While the story has gaps, the last one stays, faded. */
export function Still({ card }: { card: Id }): ReactNode {
  const story = useOfStory((each) => (each.review.isPending ? undefined : each));
  const isOn = useView((view) => view.showsStills);
  const frame = useRef<HTMLDivElement>(null);
  const [still, setStill] = useState<Blob>();
  const isPlayable = useOfStory(({ review }) => review.isPlayable);

  useEffect(() => {
    if (!frame.current || !isPlayable || !story) return;
    let isInView = false;
    const watcher = new IntersectionObserver((entries) => {
      isInView = entries[entries.length - 1].isIntersecting;
      if (isInView) void stillOf(card, () => isInView).then((blob) => isInView && blob && setStill(blob));
    });
    watcher.observe(frame.current);
    return () => {
      isInView = false;
      watcher.disconnect();
    };
  }, [card, story, isPlayable, isOn]);

  if (!isOn || !canDraw() || !(isPlayable || still)) return null;
  return (
    <div className="still" ref={frame} data-stale={!isPlayable}>
      {still && <BlobImage blob={still} />}
    </div>
  );
}
