/** Small pictures of looks, drawn a few at a time by a renderer of their own. */
import { useEffect, useState } from "react";
import {
  Box3,
  DirectionalLight,
  HemisphereLight,
  Matrix4,
  OrthographicCamera,
  Scene,
  SRGBColorSpace,
  Vector3,
  WebGLRenderTarget,
  WebGLRenderer,
} from "three";
import type { FullLook } from "../../scenery/looks";
import { Batch } from "../../scenery/batch";
import { modelOf, onModelLoaded } from "../../scenery/models";
import { canDraw } from "../ui/webgl";
import { drawThing } from "../../scenery/things";

const TILE_PIXELS = 128;
const PLAN_PIXELS = 256;
const MOST_KEPT = 400;
const MOST_AT_ONCE = 8;
const pictures = new Map<string, string>();
const waiting: (() => Promise<void>)[] = [];

let studio: { renderer: WebGLRenderer; scene: Scene; batch: Batch } | undefined;
let isWorking = false;

function openStudio(): NonNullable<typeof studio> {
  const batch = new Batch();
  const sun = new DirectionalLight("#fff4e2", 1.45);
  sun.position.set(-1, 3, 2);
  const scene = new Scene().add(batch.group, sun, new HemisphereLight("#ffffff", "#a89f94", 1.85));
  return { renderer: new WebGLRenderer({ alpha: true }), batch, scene };
}

/** With `plan`, it is from straight above and that many metres wide. Otherwise the thing fills it. */
async function shoot(look: FullLook, plan: number | undefined): Promise<string> {
  const { renderer, scene, batch } = (studio ??= openStudio());
  batch.begin();
  drawThing(batch, new Matrix4(), look);
  batch.end();
  const bounds = new Box3().setFromObject(batch.group);
  const half = plan ? plan / 2 : bounds.getSize(new Vector3()).length() * 0.5;
  const centre = plan ? new Vector3() : bounds.getCenter(new Vector3());
  const camera = new OrthographicCamera(-half, half, half, -half, 0.1, 1000);
  camera.position.copy(centre).addScaledVector(plan ? new Vector3(0, 1, 0.0001) : new Vector3(0.45, 0.45, 0.8), 300);
  camera.lookAt(centre);

  const size = plan ? PLAN_PIXELS : TILE_PIXELS;
  const target = new WebGLRenderTarget(size, size, { colorSpace: SRGBColorSpace });
  const pixels = new Uint8Array(size * size * 4);
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  // This renderer outlives the project, and must not keep its models.
  if (look.model !== undefined) batch.dispose();
  // Reading the canvas itself would hold up the page until the graphics card had caught up.
  await renderer.readRenderTargetPixelsAsync(target, 0, 0, size, size, pixels);
  target.dispose();
  const image = new ImageData(size, size);
  for (let row = 0; row < size; row++)
    image.data.set(pixels.subarray(row * size * 4, (row + 1) * size * 4), (size - 1 - row) * size * 4);
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}

async function work(): Promise<void> {
  if (isWorking) return;
  isWorking = true;
  while (waiting.length > 0) {
    await new Promise((resolve) => setTimeout(resolve, 30));
    // A lost context spoils the pictures under way, which keep their icons. The next get a new renderer.
    await Promise.all(waiting.splice(0, MOST_AT_ONCE).map((job) => job())).catch(() => (studio = undefined));
  }
  isWorking = false;
}

/** The address of a picture, once it has been drawn. Without WebGL there is never one. */
export function useSnapshot(look: FullLook, plan?: number): string | undefined {
  const [, redraw] = useState({});
  const { model, icon: _icon, portrait: _portrait, clips: _clips, scale, shape, color, accent, ...features } = look;
  const key = JSON.stringify([
    shape,
    modelOf(look)?.scene.uuid ?? model,
    color,
    accent,
    shape === "person" && features,
    plan && [plan, scale],
  ]);
  const [shown, setShown] = useState(pictures.get(key));
  useEffect(() => onModelLoaded(() => redraw({})), []);
  useEffect(() => {
    let isWanted = canDraw();
    async function job(): Promise<void> {
      if (!isWanted) return;
      const picture = pictures.get(key) ?? (await shoot(look, plan));
      if (pictures.size > MOST_KEPT) pictures.clear();
      pictures.set(key, picture);
      if (isWanted) setShown(picture);
    }
    if (pictures.has(key)) void job();
    else waiting.push(job);
    void work();
    return () => void (isWanted = false);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the key says all that matters of the look
  }, [key]);
  return shown;
}
