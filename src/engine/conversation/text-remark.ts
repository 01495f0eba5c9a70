import type { Ref } from "../model/tables";

/** Puts `insert` in the place of some columns of the remark's row. */
export interface Fix {
  label: string;
  from: number;
  to: number;
  insert: string;
}

export interface TextRemark {
  severity: "error" | "warning" | "info";
  row: number;
  /** Columns. */
  from: number;
  to: number;
  message: string;
  fixes?: Fix[];
  /** The row on trial that it doubts, which the author may confirm. */
  doubted?: Ref;
}
