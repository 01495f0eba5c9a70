/** A need or an effect may begin with `level 2:`, to say from which level of detail it applies. */
const MARK = /^\s*level\s+(\d+)\s*:\s*/i;

export const markedLevel = (text: string): number => Math.max(1, Number(MARK.exec(text)?.[1] ?? 1));

export const unmarked = (text: string): string => text.replace(MARK, "");

export const withMark = (text: string, level: number): string => (level > 1 ? `level ${level}: ` : "") + unmarked(text);
