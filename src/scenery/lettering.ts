/** Captions and speech bubbles, drawn into a picture. The browser shapes the text, so any script works. */
type Context = OffscreenCanvasRenderingContext2D;

const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });
const MOST_LINES = 4;

function linesOf(context: Context, text: string, width: number): string[] {
  const lines = [""];
  for (const { segment, isWordLike } of WORDS.segment(text)) {
    const line = lines[lines.length - 1];
    if (isWordLike && line !== "" && context.measureText(line + segment).width > width) lines.push(segment);
    else lines[lines.length - 1] += segment;
  }
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), `${lines[MOST_LINES - 1]}…`] : lines;
}

interface Box {
  /** The middle of its bottom edge, before it is kept inside the picture. */
  x: number;
  y: number;
  size: number;
  width: number;
  paper: string;
  ink: string;
}

/** Returns where its top and bottom edges came. */
function drawBox(
  context: Context,
  text: string,
  { x, y, size, width, paper, ink }: Box,
): [top: number, bottom: number] {
  Object.assign(context, { font: `600 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  const lines = linesOf(context, text, width).map((line) => line.trim());
  const across = Math.min(width, Math.max(...lines.map((line) => context.measureText(line).width))) + size;
  const down = (lines.length * 1.25 + 0.5) * size;
  const left = Math.min(Math.max(2, x - across / 2), context.canvas.width - across - 2);
  const top = Math.max(2, y - down);
  context.fillStyle = paper;
  context.beginPath();
  context.roundRect(left, top, across, down, size / 2);
  context.fill();
  context.fillStyle = ink;
  lines.forEach((line, i) => context.fillText(line, left + across / 2, top + (0.9 + i * 1.25) * size, width));
  return [top, top + down];
}

export function drawBubble(context: Context, text: string, x: number, y: number, size: number): void {
  const [, bottom] = drawBox(context, text, {
    x,
    y: y - size / 2,
    size,
    width: context.canvas.width * 0.55,
    paper: "#ffffff",
    ink: "#1b2030",
  });
  context.fillStyle = "#ffffff";
  context.fill(new Path2D(`M${x - size / 3},${bottom - 1} h${(size * 2) / 3} l${-size / 3},${size / 2} z`));
}

export function drawCaptions(context: Context, captions: string[], size: number): void {
  const { width, height } = context.canvas;
  captions.reduceRight(
    (y, text) =>
      drawBox(context, text, { x: width / 2, y, size, width: width * 0.85, paper: "#14171fd9", ink: "#ffffff" })[0] -
      size / 4,
    height - size,
  );
}
