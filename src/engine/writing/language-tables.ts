/** What is known of the world's languages. The runtime's build puts the same tables here in a shorter form. */
import ISO6391 from "iso-639-1";
import * as plurals from "make-plural/plurals";
import { keyOfName } from "./folded-name";

/** Names in common use that ISO 639-1 lacks. */
const OTHER_NAMES: Record<string, string> = {
  az: "Azeri|Azərbaycanca",
  ckb: "Sorani",
  fa: "Farsi|Dari",
  fil: "Filipino",
  gd: "Gaelic",
  ar: "عربي|عربى|العربية",
  "nl-BE": "Flemish",
  "pt-BR": "Brazilian",
  yue: "Cantonese|粵語|粤语",
  zh: "Mandarin|汉语|漢語",
  "zh-Hans": "简体中文",
  "zh-Hant": "繁體中文|繁体中文",
};

/** A tag, and the keys of its names. For each ISO 639-1 code, those are the language's name in English and its own. */
export const LANGUAGE_NAMES: string[][] = [
  ...ISO6391.getAllCodes().map((code) => [code, ISO6391.getName(code), ISO6391.getNativeName(code)]),
  ...Object.entries(OTHER_NAMES).map(([tag, names]) => [tag, ...names.split("|")]),
].map(([tag, ...names]) => [tag, ...names.map(keyOfName)]);

/** CLDR's, by tag. */
export const PLURAL_RULES: Record<string, (value: number, isOrdinal: boolean) => string> = { ...plurals };
