export interface Task {
  /** Such as "Reading". */
  doing: string;
  /** What is counted, such as "files". */
  unit: string;
}

/** Without a task, it is files that are being read. */
export type OnProgress = (done: number, inAll: number, task?: Task) => void;
