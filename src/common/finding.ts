export type Severity = 'error' | 'warning' | 'info';

export interface Rule {
  severity: Severity;
  /** What the author can do about it, in one sentence. */
  fix: string;
}

export interface Place {
  /** A path that the user can open. */
  path: string | null;
  line: number | null;
}

/** Something that was passed over, refused or is worth mending. Its message never quotes a log. */
export interface Finding extends Rule, Place {
  rule: string;
  message: string;
  /** The savepoint that it is about. */
  id: string | null;
}

type Subject = Partial<Pick<Finding, 'id' | 'path' | 'line'>>;

/** Gives a stage a function that can raise only the rules in its own table. */
export function findingsOf<Name extends string>(rules: Record<Name, Rule>) {
  return (rule: Name, message: string, { id = null, path = null, line = null }: Subject = {}): Finding => ({
    rule,
    severity: rules[rule].severity,
    message,
    id,
    path,
    line,
    fix: rules[rule].fix,
  });
}
