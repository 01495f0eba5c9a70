/** What is known of the world's languages. The runtime's build puts the same tables here in a shorter form. */
import ISO6391 from "iso-639-1";
import * as plurals from "make-plural/plurals";
import { folded } from "./folded-name";

/** Each ISO 639-1 code, with the language's name in English and its own, both folded. */
export const LANGUAGE_NAMES: string[][] = ISO6391.getAllCodes().map((code) => [
  code,
  folded(ISO6391.getName(code)),
  folded(ISO6391.getNativeName(code)),
]);

/** CLDR's, by tag. */
export const PLURAL_RULES: Record<string, (value: number, isOrdinal: boolean) => string> = { ...plurals };
