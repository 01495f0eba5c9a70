/** The writing systems that need more than Latin's direction and full stop. */
export interface WritingSystem {
  letters: RegExp;
  /** The best tag for a text of which only the script is known. */
  tag: string;
  stop: string;
  isRightToLeft?: boolean;
}

const system = (names: string, tag: string, stop = ".", isRightToLeft = false): WritingSystem => ({
  letters: new RegExp(`[${names.replace(/\w+ ?/g, (name) => `\\p{sc=${name.trim()}}`)}]`, "gu"),
  tag,
  stop,
  isRightToLeft,
});

export const LATIN = system("Latin", "und");
/** Chinese and Japanese, which share their characters and their stop. */
export const HAN = system("Han Hiragana Katakana Bopomofo", "zh", "。");
export const ARABIC = system("Arabic", "ar", ".", true);

const SYSTEMS = [
  LATIN,
  HAN,
  ARABIC,
  system("Hebrew", "he", ".", true),
  system("Syriac", "syr", ".", true),
  system("Thaana", "dv", ".", true),
  system("Nko", "nqo", ".", true),
  system("Adlam", "ff-Adlm", ".", true),
  system("Cyrillic", "und-Cyrl"),
  system("Greek", "el"),
  system("Georgian", "ka"),
  system("Hangul", "ko"),
  system("Gujarati", "gu"),
  system("Tamil", "ta"),
  system("Telugu", "te"),
  system("Kannada", "kn"),
  system("Malayalam", "ml"),
  system("Sinhala", "si"),
  system("Armenian", "hy", "։"),
  system("Devanagari", "und-Deva", "।"),
  system("Bengali", "bn", "।"),
  system("Gurmukhi", "pa", "।"),
  system("Oriya", "or", "।"),
  system("Ethiopic", "und-Ethi", "።"),
  system("Khmer", "km", "។"),
  system("Myanmar", "my", "။"),
  system("Tibetan", "bo", "།"),
  system("Thai", "th", ""),
  system("Lao", "lo", ""),
];

/** A character of Chinese or Japanese says about as much as three letters. */
const HAN_WEIGHT = 3;

/** The one in which most of a text is written. Undefined where it has no letter of any. */
export function writingSystemOf(text: string): WritingSystem | undefined {
  if (/^[ -~\s]*$/.test(text)) return /[a-z]/i.test(text) ? LATIN : undefined;
  const counts = SYSTEMS.map((each) => (text.match(each.letters)?.length ?? 0) * (each === HAN ? HAN_WEIGHT : 1));
  const most = Math.max(...counts);
  return most > 0 ? SYSTEMS[counts.indexOf(most)] : undefined;
}

/** Of one text, by most of its letters. The first letter alone would turn a sentence round that begins with a foreign name. */
export const directionOf = (text: string): "ltr" | "rtl" => (writingSystemOf(text)?.isRightToLeft ? "rtl" : "ltr");

/** Letters that Urdu has, and Arabic and Persian lack. */
export const URDU_LETTERS = /[ٹڈڑںھہے]/;

/** The languages whose capitals or stops differ from those of their script, by their tags and their names. */
const SPECIAL_LANGUAGES = {
  tr: /^tr\b|turkish|t[uü]rk[cç]e/i,
  az: /^az\b|az[eə]r/i,
  nl: /^nl\b|dutch|nederlands|flemish|vlaams/i,
  ur: /^ur\b|urdu|اردو/i,
  mr: /^mr\b|marathi|मराठी/i,
};

/** The tag of one of those, "other" for any other name, and undefined where none is given. */
export function specialLanguage(name: string | undefined): string | undefined {
  if (!name) return undefined;
  const words = name.normalize().trim().replaceAll("_", "-");
  return Object.entries(SPECIAL_LANGUAGES).find(([, names]) => names.test(words))?.[0] ?? "other";
}
