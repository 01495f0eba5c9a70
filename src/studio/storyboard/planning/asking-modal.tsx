import { type ReactNode, useEffect, useState } from "react";
import { askPlanner, stopPlanning, usePlanning } from "../../jobs/planning";
import { Modal } from "../../ui/modal";
import { openDialog } from "../../view/view";
import { Working } from "./working";

export type Question<T> = Parameters<typeof askPlanner<T>>[0];

interface Props<T> {
  title: string;
  className?: string;
  /** Asked once, so it must be the same function each time. */
  question: Question<T>;
  children: (answer: T) => ReactNode;
}

export function closeAsking(): void {
  if (usePlanning.getState().progress) stopPlanning();
  openDialog(undefined);
}

/** A dialog that puts a question to the planner, shows its progress, and cancels it on closing. */
export function AskingModal<T>({ title, className, question, children }: Props<T>): ReactNode {
  const [answer, setAnswer] = useState<T>();
  useEffect(() => void askPlanner(question).then(setAnswer), [question]);
  return (
    <Modal title={title} className={answer === undefined ? "" : className} onClose={closeAsking}>
      {answer === undefined ? <Working className="row" onCancel={closeAsking} /> : children(answer)}
    </Modal>
  );
}
