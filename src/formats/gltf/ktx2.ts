/** Turns KTX2 pictures into PNG, which every browser, page and exported scene can show without a decoder. */
import { encode } from "fast-png";
import start from "virtual:basis";
import { LIMITS } from "../../engine/model/limits";
import { InputError } from "../../engine/model/problem";

/** The transcoder's number for plain red, green, blue and alpha. */
const RGBA = 13;

interface Pixels {
  width: number;
  height: number;
  data: Uint8Array;
}

function halved({ width, height, data }: Pixels): Pixels {
  const half = { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
  const means = new Uint8Array(half.width * half.height * 4);
  for (let i = 0; i < means.length; i++) {
    const x = ((i >> 2) % half.width) * 2;
    const y = Math.floor((i >> 2) / half.width) * 2;
    const at = (y * width + x) * 4 + (i % 4);
    const right = x + 1 < width ? 4 : 0;
    const below = y + 1 < height ? width * 4 : 0;
    means[i] = (data[at] + data[at + right] + data[at + below] + data[at + right + below] + 2) >> 2;
  }
  return { ...half, data: means };
}

/** Halves its sides that many times. Gives undefined for a picture that is damaged, or is not Basis Universal. */
export type Transcoder = (ktx2: Uint8Array, halvings: number) => Uint8Array | undefined;

export async function openTranscoder(): Promise<Transcoder> {
  const basis = await start();
  basis.initializeBasis();
  return (ktx2, halvings) => {
    const file = new basis.KTX2File(ktx2);
    try {
      if (!file.isValid()) return undefined;
      const width = file.getWidth();
      const height = file.getHeight();
      if (Math.max(width, height) > LIMITS.ktx2Side)
        throw new InputError(
          `A KTX2 picture may be at most ${LIMITS.ktx2Side} pixels a side, and one here is ${width} by ${height}.`,
        );
      let pixels: Pixels = { width, height, data: new Uint8Array(width * height * 4) };
      if (!file.startTranscoding() || !file.transcodeImage(pixels.data, 0, 0, 0, RGBA, 0, -1, -1)) return undefined;
      for (let i = 0; i < halvings; i++) pixels = halved(pixels);
      return encode(pixels);
    } finally {
      file.close();
      file.delete();
    }
  };
}
