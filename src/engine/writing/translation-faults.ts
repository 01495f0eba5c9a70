import type { Project } from "../model/project";
import { faultInWords } from "./faults";
import type { Text } from "./texts";
import { findFault } from "./translation";

/** Why a translation into the language of this name cannot be shown, in words for its translator. */
export function faultInTranslation(
  project: Project,
  source: Text,
  translation: string,
  language: string,
): string | undefined {
  const fault = findFault(project, source, translation, language);
  if (!fault || "reason" in fault) return fault?.reason;
  if ("inBraces" in fault) return faultInWords(translation, fault.inBraces);
  if ("stranger" in fault)
    return `This text is shown as it is written, so ${fault.stranger} would be too. Names in braces are not translated.`;
  const { symbol, modifier } = fault.english;
  return `“.${modifier}” makes English words. Write #${symbol}# without it, and put the whole form into the translations of its rules.`;
}
