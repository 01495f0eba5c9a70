/**
 * What has been typed in a field and is not yet in the document. One field at most is in that state, and it is settled
 * before the project or the selection changes, so it always reaches the thing that it was typed for.
 */
import { create } from "zustand";
import { toast } from "./notices";

export interface Typing {
  /** The field that it is in. */
  field: string;
  text: string;
  /** Why it cannot be applied, if it cannot. */
  fault?: string;
  apply: (text: string) => void;
}

export const useTyping = create<{ typing?: Typing }>(() => ({}));

export const isTyping = (): boolean => useTyping.getState().typing !== undefined;

export const setTyping = (typing: Typing | undefined): void => useTyping.setState({ typing });

/** Applies what is typed. What is not valid stays in its field, and then the answer is false. */
export function applyTyping(): boolean {
  const { typing } = useTyping.getState();
  if (typing?.fault !== undefined) return false;
  if (!typing) return true;
  setTyping(undefined);
  typing.apply(typing.text);
  return true;
}

/** The same for a field that is being left, where what is not valid cannot stay. */
export function finishTyping(): void {
  if (applyTyping()) return;
  toast(`That was not changed. ${useTyping.getState().typing?.fault}`);
  setTyping(undefined);
}
