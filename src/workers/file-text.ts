import { InputError } from "../engine/model/problem";
import type { Source } from "../formats/pddl/expressions";
import { checkFileSize, decodeText } from "../formats/text";

export async function textOf(file: File): Promise<Source> {
  checkFileSize(file.size);
  return { name: file.name, text: decodeText(new Uint8Array(await file.arrayBuffer())) };
}

export function refusal(error: unknown): { error: string } {
  if (error instanceof InputError) return { error: error.place ? `At ${error.message}` : error.message };
  throw error;
}
