// The talk that a build could publish if every message had a savepoint. A model is sent no more, and a search finds no more.
import type { Conversation, Message } from '../chats/types.js';
import type { Finding } from '../common/finding.js';
import { groupBy } from '../common/group.js';
import { checkRules } from './choices/check-rules.js';
import { placesOfHidden } from './choices/hidden-talk.js';
import { applyEdits } from './edits/apply.js';
import { OldTextRemover } from './edits/old-text.js';
import { extract } from './extract/extract.js';
import { dateInFileName } from './extract/file-date.js';
import { probeIdOf, probeIn, readConversation } from './extract/occurrences.js';
import type { ParsedConversation, ParsedMessage } from './internal-types.js';
import { Masker } from './masking/masker.js';
import { mergeOccurrences } from './merge/merge.js';
import { ProjectAssigner } from './projects.js';
import { isOfAskedProject, isWithinDates, select } from './select/select.js';
import type { ArchiveSettings, TrailSources } from './settings.js';
import { hasWords } from './text/parts.js';
import { MessageTree } from './text/tree.js';
import { publishableText } from './text/withhold.js';
import type { Part } from './types.js';

export interface OpenMessage {
  /** Its own text is neither withheld nor masked. */
  source: Message;
  /** Its own, or else the date in its file's name. */
  time: string | null;
  /** Withheld and masked, with a line for each savepoint and for each thing that was picked after it. */
  text: string;
  parts: Part[];
}

export interface OpenChat {
  source: Conversation;
  /** As a savepoint in it would show it. */
  project: string | null;
  messages: OpenMessage[];
}

export interface OpenTalk {
  chats: OpenChat[];
  /** Looks for rules that are missing or may be misspelt, which takes a while. */
  check(): Finding[];
}

/**
 * @param sources The trail's, with the chats in question among them.
 * @param isWanted Spares the masking of messages that the caller has no use for.
 */
export async function openTalk(
  sources: TrailSources,
  settings: ArchiveSettings,
  isWanted: (message: Message) => boolean,
): Promise<OpenTalk> {
  const extracted = extract(sources, settings);
  const binding = [settings, ...settings.others];
  const chats = sources.conversations.filter(({ messages }) => messages[0]?.role !== 'note');
  const occurrences = [...applyEdits(extracted.occurrences, binding), ...chats.flatMap(probeIn)];
  const all = mergeOccurrences(occurrences, new ProjectAssigner(settings, occurrences));
  // A filter of one run hides nothing, so it must take no talk along.
  const selection = select(all, { ...settings, onlyProjects: [], since: undefined, until: undefined });

  const hidden = placesOfHidden(extracted.conversations, settings, all);
  const places = [...selection.withheld.flatMap((merged) => merged.occurrences), ...hidden];
  const withheldIn = groupBy(places, ({ conversation }) => conversation);
  const oldText = new OldTextRemover(occurrences);
  const allowed = chats.flatMap((source) => {
    const project = selection.published.get(probeIdOf(source))?.merged.project;
    const withheld = withheldIn.get(source.id) ?? [];
    // Nothing says where in such a chat the talk about the excluded project ends.
    const touchesExcluded = withheld.some(({ id }) => selection.reasons.get(id) === 'project');
    if (project === undefined || touchesExcluded || !isOfAskedProject(project, settings, selection.projectRules))
      return [];
    const wanted = source.messages.filter((one) => isWanted(one) && isWithinDates(timeOf(one), settings));
    const [parsed] = wanted.length > 0 ? readConversation(source, settings).conversations : [];
    if (!parsed) return [];
    return {
      source,
      project,
      withheld,
      wanted,
      tree: new MessageTree(oldText.fromConversation(withPicks(parsed, source))),
    };
  });

  const unmasked = allowed.flatMap(({ wanted, tree }) => wanted.map(({ id }) => textOf(tree.get(id)?.parts ?? [])));
  const masker = await Masker.for(unmasked, binding);
  const open = allowed.flatMap(({ source, project, withheld, wanted, tree }) => {
    const { partsOf } = publishableText(tree, withheld, selection, masker);
    const messages = wanted.flatMap((message) => {
      const parts = partsOf(tree.get(message.id) as ParsedMessage);
      return hasWords(parts) ? { source: message, time: timeOf(message), text: textOf(parts), parts } : [];
    });
    const name = project && masker.mask(project, { path: null, line: null });
    return messages.length > 0 ? { source, project: name, messages } : [];
  });

  const texts = () => open.flatMap(({ messages }) => messages.map(({ text }) => text));
  const outcome = { all, selection, usedGlobs: sources.found.usedGlobs, masked: masker.masked, texts };
  return { chats: open, check: () => [...sources.findings, ...checkRules(outcome, settings).findings] };
}

function timeOf({ time, origin }: Message): string | null {
  return time ?? dateInFileName(origin.path);
}

function withPicks(parsed: ParsedConversation, source: Conversation): ParsedConversation {
  const messages = parsed.messages.map((message, index) => {
    const lines = source.messages[index]?.picks?.map((pick) =>
      'plan' in pick ? '[The user approved this plan.]' : `[Asked: ${pick.question} The user picked: ${pick.answer}]`,
    );
    return lines ? { ...message, parts: [...(message.parts ?? []), { text: `\n\n${lines.join('\n')}` }] } : message;
  });
  return { ...parsed, messages };
}

function textOf(parts: Part[]): string {
  return parts
    .map((part) => ('text' in part ? part.text : 'gap' in part ? '[…]' : `[Recorded as ${part.savepoint}]`))
    .join('');
}
