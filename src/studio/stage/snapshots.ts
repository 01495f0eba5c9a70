/** Small pictures of looks, drawn one at a time by a renderer of their own. */
import { useEffect, useState } from "react";
import {
  Box3,
  DirectionalLight,
  HemisphereLight,
  Matrix4,
  OrthographicCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import type { FullLook } from "../ui/looks";
import { Batch } from "./batch";
import { modelOf, onModelLoaded } from "./models";
import { canDraw } from "./stage";
import { drawThing } from "./things";

const PIXELS = 192;
const MOST_KEPT = 300;
const pictures = new Map<string, string>();

let studio: { renderer: WebGLRenderer; scene: Scene; batch: Batch } | undefined;
let queue = Promise.resolve();

function openStudio(): NonNullable<typeof studio> {
  const renderer = new WebGLRenderer({ alpha: true, antialias: true });
  renderer.setSize(PIXELS, PIXELS);
  const [batch, sun] = [new Batch(), new DirectionalLight("#fff4e2", 1.45)];
  sun.position.set(-1, 3, 2);
  return { renderer, batch, scene: new Scene().add(batch.group, sun, new HemisphereLight("#ffffff", "#a89f94", 1.85)) };
}

/** With `plan`, it is from straight above and that many metres wide. Otherwise the thing fills it. */
function shoot(look: FullLook, plan: number | undefined): string {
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
  renderer.render(scene, camera);
  return renderer.domElement.toDataURL();
}

/** The address of a picture, once it has been drawn. Without WebGL there is never one. */
export function useSnapshot(look: FullLook, plan?: number): string | undefined {
  const [, redraw] = useState({});
  const { shape, color, accent, skin, hair, hairstyle, hat, scale } = look;
  const key = JSON.stringify([
    shape,
    modelOf(look)?.[0]?.[0] && look.model,
    color,
    accent,
    shape === "person" && [skin, hair, hairstyle, hat],
    plan && [plan, scale],
  ]);
  const [shown, setShown] = useState(pictures.get(key));
  useEffect(() => onModelLoaded(() => redraw({})), []);
  useEffect(() => {
    let isWanted = canDraw();
    queue = queue
      .then(async () => {
        if (isWanted && !pictures.has(key)) await new Promise((resolve) => setTimeout(resolve, 20));
        if (!isWanted) return;
        if (pictures.size > MOST_KEPT) pictures.clear();
        if (!pictures.has(key)) pictures.set(key, shoot(look, plan));
        setShown(pictures.get(key));
      })
      .catch(() => (studio = undefined));
    return () => void (isWanted = false);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the key says all that matters of the look
  }, [key]);
  return shown;
}
