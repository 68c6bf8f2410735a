// What Claude Code tells the model of a person's reply to a tool. Programs that rewrite its log keep these words.
import { withoutInjected } from './injected.js';

/** The app's own words can follow the person's, or stand in their place. */
const REFUSAL =
  /^The user doesn't want to proceed with this tool use\.[^\n]* the user said:\s(?!The user wants to clarify)(.*?)(?:\n\nNote: The user's next message.*)?$/s;

/** What the person typed when refusing a tool, if that is what its result says. */
export function typedRefusalIn(result: string): string {
  return REFUSAL.exec(withoutInjected(result))?.[1] ?? '';
}

export function approvesPlan(result: string): boolean {
  return /^User has approved (?:your|the) plan/.test(result);
}
