// What a tool's element holds that the person was shown, typed or picked.
import { jsonIn, stringOf } from '../../common/json.js';
import { speech } from '../shared/messages.js';
import { approvesPlan, typedRefusalIn } from '../shared/tool-results.js';
import type { Picked, Speech } from '../types.js';

const PLAN_INPUT = /^- plan: `(.*?)`\n(?=- \w+: `|\n\*\*(?:Result|Error):|\s*(?:`{3,}|<\/details>))/ms;
const APPROVED_PLAN = /\n## Approved Plan[^\n]*\n(.*)/s;
/** It is the last thing in the element. */
const RESULT = /^(`{3,})(?:text)?\n((?:The user doesn't want|User has approved).*)\n\1\s*<\/details>/ms;
const SEPARATOR = ', ';

interface Question {
  question: string;
  labels: string[];
  takesSeveral: boolean;
}

export function asidesIn(element: string): { plan: Speech; typed: Speech; picks: Picked[] } {
  const tool = /^<tool-use[^>]* data-tool-name="([^"]*)"/.exec(element)?.[1];
  // Another tool's output may only quote such a result, and then does not open with it.
  const found = RESULT.exec(element);
  const result = found && element.indexOf('<summary>', element.indexOf('<summary>') + 1) === -1 ? (found[2] ?? '') : '';
  const { typed, picks } = tool === 'AskUserQuestion' ? answersIn(element) : { typed: '', picks: [] };
  return {
    plan: speech('assistant', planIn(tool, element, result)),
    typed: speech('user', typed || typedRefusalIn(result)),
    picks: tool === 'ExitPlanMode' && approvesPlan(result) ? [{ plan: true }] : picks,
  };
}

function planIn(tool: string | undefined, element: string, result: string): string {
  if (tool === 'ExitPlanMode') return PLAN_INPUT.exec(element)?.[1] ?? APPROVED_PLAN.exec(result)?.[1] ?? '';
  return tool === 'create_plan' ? (stringOf(jsonIn(/^```json\n(.*?)\n```$/ms.exec(element)?.[1]).plan) ?? '') : '';
}

/** The answers to all the questions are one list. What is left when the options are taken off its ends was typed. */
function answersIn(element: string): { typed: string; picks: Picked[] } {
  const [asked = '', answered = ''] = element.replace(/\s*<\/details>\s*<\/tool-use>\s*$/, '').split('\n**Answer:** ');
  const open = asked.split(/^(?=\*\*)/m).flatMap(questionIn);
  const picks: Picked[] = [];
  let rest = answered;
  for (const side of [0, -1]) {
    for (let next = open.at(side); next && rest !== ''; next = open.at(side)) {
      const { labels, left } = takeOptions(rest, next, side === 0);
      if (labels.length === 0 || (open.length === 1 && left !== '')) break;
      picks.push({ question: next.question, answer: labels.join(SEPARATOR) });
      open.splice(side, 1);
      rest = left;
    }
  }
  return { typed: rest, picks };
}

function questionIn(text: string): Question[] {
  const [, question, several] = /^\*\*(.*?)\*\*( _\(select multiple\)_)?$/ms.exec(text) ?? [];
  const labels = [...text.matchAll(/^- \*\*(.*?)\*\*(?: - |$)/gm)].map(([, label = '']) => label);
  return question ? [{ question, labels, takesSeveral: several !== undefined }] : [];
}

function takeOptions(answers: string, { labels, takesSeveral }: Question, isFromStart: boolean) {
  const taken: string[] = [];
  let left = answers;
  const isAtEdge = (label: string) =>
    left === label || (isFromStart ? left.startsWith(label + SEPARATOR) : left.endsWith(SEPARATOR + label));
  for (let label = labels.find(isAtEdge); label; label = takesSeveral ? labels.find(isAtEdge) : undefined) {
    const length = label.length + SEPARATOR.length;
    left = isFromStart ? left.slice(length) : left.slice(0, -length);
    taken.push(label);
  }
  return { labels: isFromStart ? taken : taken.reverse(), left };
}
