import fc from "fast-check";
import { PerspectiveCamera } from "three";
import { expect, test } from "vitest";
import { BubblePlacer, headOf } from "./bubbles";
import { lettersOf, linesOf, partsOf } from "./text-parts";

const LETTER = 15;
const widthOf = (line) => line.length * 8;
function measure({ name = "", text }, mostWidth) {
  const lines = [name, text].flatMap((part) => linesOf(part, (line) => widthOf(line) + 20 <= mostWidth));
  return { width: Math.max(0, ...lines.map(widthOf)) + 20, height: lines.length * 20 + 10 };
}
const place = (voices, picture, kept = [], time = 0) =>
  new BubblePlacer(measure, LETTER).place(voices, time, picture, kept);
const voice = (text, more = {}) => ({ name: "Ann", text, start: 0, end: 1000, ...more });
const at = (x, top) => ({ head: { x, top, brow: top + 20 } });
const overlap = (a, b) =>
  a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;
const bare = (text) => text.replace(/[\s…]/g, "");

const DESKTOP = { width: 1280, height: 720 };
const PHONE = { width: 320, height: 480 };
const TEXTS = [
  "Hands up!",
  "It was a dark and stormy night, and the ferry was late. ".repeat(25),
  "船が出るまでにはまだ時間があります。".repeat(20),
  "เรือข้ามฟากจะออกเดินทางในตอนเช้า".repeat(10),
  "صباح الخير، هل أبحرت السفينة؟ ".repeat(12),
  `A${"a".repeat(400)}h!`,
  "One\n\ntwo\n".repeat(30),
];

test("someone behind the camera, beside the picture or nowhere has no head in it", () => {
  const camera = new PerspectiveCamera(30, 16 / 9, 1, 600);
  camera.position.set(0, 3, 10);
  camera.lookAt(0, 1, 0);
  camera.updateMatrixWorld();
  expect(headOf([0, 0], camera, DESKTOP).x).toBeCloseTo(640);
  for (const point of [[0, 20], [40, 0], [-40, 0], [0, 9], undefined])
    expect(headOf(point, camera, DESKTOP)).toBeUndefined();
});

test("a speaker in view has a tail and no name, and one out of view a named subtitle above the buttons", () => {
  const buttons = { left: 400, top: 660, width: 480, height: 44 };
  const [seen, unseen] = place([voice("Here.", at(300, 400)), voice("There.")], DESKTOP, [buttons]);
  expect([seen.left + seen.tail, seen.name]).toEqual([300, undefined]);
  expect(400 - seen.top - seen.height).toSatisfy((gap) => gap > 0 && gap < LETTER);
  expect([unseen.name, unseen.tail, unseen.left + unseen.width / 2]).toEqual(["Ann", undefined, 640]);
  expect(660 - unseen.top - unseen.height).toSatisfy((gap) => gap > 0 && gap < LETTER);
});

test("chatter never pushes the story's lines aside, and is not heard from outside the picture", () => {
  const chatter = (text, more) => voice(text, { isChatter: true, start: -1, ...more });
  const voices = [chatter("Far."), chatter("Close.", at(300, 400)), chatter("Apart.", at(900, 400))];
  const bubbles = place([...voices, voice("Story.", at(300, 400))], DESKTOP);
  expect(bubbles.map(({ text, name }) => name ?? text)).toEqual(["Story.", "Apart."]);
});

test("every line is inside the picture, and clear of the others and of the buttons", () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const speaker = fc.tuple(fc.constantFrom(...TEXTS), fc.option(fc.tuple(share, share), { freq: 3 }));
  const pictures = [DESKTOP, PHONE, { width: 640, height: 360 }];
  const placers = new Map(pictures.map((picture) => [picture, new BubblePlacer(measure, LETTER)]));
  fc.assert(
    fc.property(fc.constantFrom(...pictures), fc.array(speaker, { maxLength: 3 }), share, (picture, said, moment) => {
      const { width, height } = picture;
      const kept = [
        { left: width - 200, top: 8, width: 190, height: height * 0.2 },
        { left: width / 2 - 100, top: height - 50, width: 200, height: 40 },
      ];
      const voices = said.map(([text, head]) => voice(text, head ? at(head[0] * width, head[1] * height - 40) : {}));
      const bubbles = placers.get(picture).place(voices, moment * 1000, picture, kept);
      expect(bubbles).toHaveLength(voices.length);
      for (const [i, bubble] of bubbles.entries()) {
        expect(Math.min(bubble.left, bubble.top)).toBeGreaterThanOrEqual(0);
        expect(bubble.left + bubble.width).toBeLessThanOrEqual(width);
        expect(bubble.top + bubble.height).toBeLessThanOrEqual(height);
        expect([...kept, ...bubbles.slice(0, i)].filter((other) => overlap(bubble, other))).toEqual([]);
        expect(bubble.name ?? bubble.tail).toBeDefined();
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each(TEXTS.map((text, i) => [i, text]))("long text %i is shown whole, part by part, on a phone", (_, text) => {
  const placer = new BubblePlacer(measure, LETTER);
  const counted = `${text} The last words.`;
  const parts = partsOf(counted, (part) => measure({ name: "Ann", text: part }, 308).height <= 210);
  const shown = parts.map((_part, i) => placer.place([voice(counted)], ((i + 0.5) / parts.length) * 1000, PHONE)[0]);
  expect(bare(shown.map((bubble) => bubble.text).join(""))).toBe(bare(counted));
});

test("a line covers the buttons sooner than go unread", () => {
  expect(place([voice("Hello.")], PHONE, [{ left: 0, top: 0, ...PHONE }])).toMatchObject([{ text: "Hello." }]);
});

test("lines break between words, never before a closing mark or inside a letter", () => {
  const broken = (text, most) => linesOf(text, (line) => lettersOf(line).length <= most);
  expect(broken("Stop, thief! (Please.)\nNow", 12)).toEqual(["Stop, thief!", "(Please.)", "Now"]);
  expect(broken("船が出る。「急げ」", 5)).toEqual(["船が出る。", "「急げ」"]);
  expect(broken("👨‍👩‍👧👨‍👩‍👧👨‍👩‍👧", 2)).toEqual(["👨‍👩‍👧👨‍👩‍👧", "👨‍👩‍👧"]);
});
