import { TrailError } from '../../common/errors.js';
import { code, inlineText } from '../../common/markdown-text.js';
import { counted } from '../../common/wording.js';
import { openChoices } from '../../trail/checkpoints/facets.js';
import type { ProjectRecord } from '../../trail/history/record.js';
import { type Standing, whereItStands } from '../../trail/history/standing.js';
import { everything, type ItemTexts, withinBudget } from './fit.js';
import { type BriefSection, briefSections } from './sections.js';

export interface BriefOptions {
  /** An id, or a UTC year, month or day, which is included to its end. */
  asOf?: string;
  maxChars?: number;
  /** Lets a brief count what stands, where a list of the ids would crowd out the words. */
  mayCount?: boolean;
}

const CUT_TO_HEADLINES = ' Some entries are cut to their headline.';
/** Of a brief that may count instead. */
const MAX_SHARE_OF_IDS = 0.25;
const MAX_ALWAYS_NAMED = 20;

/** All that a person or a model needs to take a project up again, as Markdown. It is the same every time. */
export function resumeBrief(project: ProjectRecord, options: BriefOptions = {}): string {
  const { asOf, maxChars = Infinity, mayCount } = options;
  const standing = whereItStands(project, asOf);
  const command = `savepoint-trail resume ${project.slug}${asOf ? ` --as-of ${asOf}` : ''}`;
  const write = (sections: BriefSection[], selection: ItemTexts) => {
    const blocks = [
      `# Resume brief: ${inlineText(project.label)}`,
      opening(project, standing, asOf),
      ...sections.flatMap((section) => writeSection(section, selection)),
      ...leftOut(sections, selection, command),
      '## Suggested instruction',
      instruction(standing),
    ];
    return `${blocks.join('\n\n')}\n`;
  };

  const all = briefSections(standing);
  const whole = write(all, everything(all));
  if (whole.length <= maxChars) return whole;
  const hasTooManyIds = mayCount && write(all, new Map()).length > maxChars * MAX_SHARE_OF_IDS;
  const sections = hasTooManyIds ? all.map(countedIfLong) : all;
  const shortest = Math.min(whole.length, write(sections, new Map()).length + CUT_TO_HEADLINES.length);
  if (shortest > maxChars) {
    throw new TrailError(
      `${maxChars} characters are too few for a brief that names every decision that stands.`,
      `Use --max-chars ${shortest} or more.`,
    );
  }
  return write(sections, withinBudget(sections, maxChars - shortest));
}

function countedIfLong(section: BriefSection): BriefSection {
  return section.items.length > MAX_ALWAYS_NAMED ? { ...section, stands: false } : section;
}

function opening(project: ProjectRecord, { currentTo }: Standing, asOf?: string): string {
  const left = project.history.find(({ id, abandoned }) => abandoned && id === asOf);
  const sentences = [
    currentTo
      ? `Current to ${code(currentTo.id)} (${currentTo.timestamp ?? 'undated'}).`
      : project.history.some(({ recordStatus }) => recordStatus)
        ? 'Nothing has been accepted.'
        : 'Nothing is recorded on a kept branch.',
  ];
  if (asOf) sentences.push(whatIsLeftOut(project, asOf, asOf === currentTo?.id ? 'it' : code(asOf)));
  if (left?.recordStatus) sentences.push(`So is that record, which is ${left.recordStatus}.`);
  else if (left) sentences.push('So is that savepoint, which is on an abandoned branch.');
  return sentences.join(' ');
}

/** Only a date says what came later. Without one, the brief says where it put the savepoint and what that leaves in doubt. */
function whatIsLeftOut({ history, name }: ProjectRecord, asOf: string, named: string): string {
  const at = history.findIndex(({ id }) => id === asOf);
  const last = history[at];
  if (!last || last.timestamp !== null) return `Anything after ${named} is left out.`;

  const countOf = (items: typeof history) => items.filter((one) => one.project === name && !one.abandoned).length;
  const [earlier, later] = [countOf(history.slice(0, at)), countOf(history.slice(at + 1))];
  return [
    last.orderedAt
      ? `With no date, ${named} is placed at ${last.orderedAt.slice(0, 10)}, by a savepoint that was written beside it.`
      : `With no date, ${named} could not be placed in time.`,
    !last.orderedAt && earlier > 0 && `The brief holds ${counted(earlier, 'other savepoint')}, which may be newer.`,
    later > 0 && `It leaves out ${counted(later, 'savepoint')}, which may be older.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function writeSection({ title, items }: BriefSection, selection: ItemTexts): string[] {
  const lines = items.flatMap((item) => selection.get(item) ?? []);
  return lines.length === 0 ? [] : [`## ${title}`, lines.join('\n')];
}

function leftOut(sections: BriefSection[], selection: ItemTexts, command: string): string[] {
  const lines = sections.flatMap(({ title, stands, items }) => {
    const missing = items.filter((item) => !selection.has(item));
    const ids = missing.map(({ savepoint }) => code(savepoint?.id ?? ''));
    return missing.length === 0 ? [] : [`- ${title}: ${stands ? ids.join(' ') : missing.length}`];
  });
  const isCut = [...selection].some(([item, text]) => text !== item.summary + item.details);
  if (lines.length === 0 && !isCut) return [];
  const recovery = `For everything, run ${code(command)}.${isCut ? CUT_TO_HEADLINES : ''}`;
  return ['## Left out', [recovery, ...lines].join('\n')];
}

/** Holds ids but none of the author's text, so that no fact can be mistaken for an order. */
function instruction(standing: Standing): string {
  return `${nextStep(standing)} Ask before you assume anything that is unknown or inferred.`;
}

function nextStep({ checkpoint, openDrift: [drift], provisional: [unsure], currentTo }: Standing): string {
  if (checkpoint) {
    const choice = openChoices(checkpoint.lines).length > 0 ? ', and leave its open choice to me' : '';
    const reminder = drift ? ` Raise the open drift ${code(drift.id)} first.` : '';
    return `Continue from the latest checkpoint${choice}.${reminder}`;
  }
  if (drift) return `Keep to what stands, and first settle the open drift ${code(drift.id)}.`;
  if (unsure) return `Keep to what stands, and first confirm or revise the provisional ${code(unsure.id)}.`;
  return currentTo ? `Keep to what stands, and continue from ${code(currentTo.id)}.` : 'Start afresh.';
}
