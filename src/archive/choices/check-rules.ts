// A rule that withholds nothing may be misspelt, and then what it was meant for is about to be published.
import type { Finding } from '../../common/finding.js';
import { didYouMean, isMuchLike } from '../../common/nearest.js';
import { UNFILED } from '../../common/wording.js';
import { type Entry, entriesOf } from '../../store/entries.js';
import { ID_PATTERN } from '../ids.js';
import type { MergedSavepoint } from '../internal-types.js';
import { namesAmong } from '../names.js';
import { ProjectAssigner, sourcePathOf } from '../projects.js';
import { finding } from '../rules.js';
import type { ProjectRules } from '../select/project-rules.js';
import type { Selection } from '../select/select.js';
import type { ArchiveSettings } from '../settings.js';
import type { MaskedValue } from '../types.js';
import { likelyFile, likelyId, likelyPhrase } from './likely-matches.js';
import { chosenKey, ruleDigest } from './rule-digest.js';

export interface Outcome {
  all: MergedSavepoint[];
  selection: Selection;
  usedGlobs: string[];
  masked: MaskedValue[];
  /** All that is published, once it is masked. */
  texts(): string[];
}

interface Check {
  /** The configuration's key, and the rule as it is written there. */
  key: string;
  text: string;
  hasMatched: boolean;
  likelyMatch(): string | undefined;
  /** What is said when it matches nothing, and nothing is like it. */
  whenAbsent?: Finding | false;
}

/** Gives the findings, and the rules to remember as having matched. */
export function checkRules(outcome: Outcome, settings: ArchiveSettings): { findings: Finding[]; learnt: Entry[] } {
  const matchedBefore = new Set(entriesOf(settings.state, 'matched').map(({ rule }) => rule));
  const fingerprinted = new Set(entriesOf(settings.state, 'fingerprint').map(({ chosen }) => chosen));
  const findings = unknownFilters(outcome, settings);
  const learnt: Entry[] = [];

  for (const projectRules of outcome.selection.projectRules.filter(({ rules }) => !rules.isJoined)) {
    const { confirmed, scope } = projectRules.rules;
    for (const { key, text, hasMatched, likelyMatch, whenAbsent } of checksOf(projectRules, outcome)) {
      const rule = ruleDigest(key, text);
      if (hasMatched && !scope) learnt.push({ type: 'matched', rule });
      const hasEverMatched = hasMatched || matchedBefore.has(rule) || fingerprinted.has(chosenKey(text));
      if (hasEverMatched || confirmed.some((one) => ruleDigest(key, one) === rule)) continue;
      const likely = likelyMatch();
      if (likely)
        findings.push(
          finding('likely-misspelt-rule', `"${key}" has "${text}", which matches nothing. Did you mean "${likely}"?`),
        );
      else if (whenAbsent && !scope) findings.push(whenAbsent);
    }
  }
  return { findings, learnt };
}

function checksOf(projectRules: ProjectRules, { all, selection, usedGlobs, masked, texts }: Outcome): Check[] {
  const { rules } = projectRules;
  const { hide, edits, exclude, mask, projects } = rules;
  if ([hide, Object.keys(edits), exclude, mask, projects.exclude].every(({ length }) => length === 0)) return [];

  const occurrences = all.flatMap((merged) => merged.occurrences);
  const names = namesAmong(occurrences);
  const assigner = new ProjectAssigner(rules, occurrences);
  const assigning = new Set(
    projects.exclude.length > 0 ? occurrences.flatMap((one) => assigner.rulesMatching(one)) : [],
  );
  const going = [...selection.published.values()]
    .map(({ merged }) => merged)
    .filter((merged) => projectRules.boundCopiesOf(merged).length > 0);
  const paths = () => [
    ...new Set(going.flatMap((merged) => merged.occurrences.flatMap((one) => sourcePathOf(one) ?? []))),
  ];
  // A savepoint that is hidden has left the collected file, so beside that file an absent id is as it should be.
  const readsCollected = all.some((merged) => merged.collected);
  const isExcluded = (project: string) => projects.exclude.some((name) => projectRules.isSame(name, project));

  return [
    ...hide.map((text) => ({
      key: 'hide',
      text,
      hasMatched: names.all(text).length > 0,
      likelyMatch: () => likelyId(text, going),
      whenAbsent:
        !(readsCollected && ID_PATTERN.test(text)) &&
        finding('unknown-hidden-id', `"hide" lists ${text}, which no savepoint has.`),
    })),
    ...Object.keys(edits).map((text) => ({
      key: 'edits',
      text,
      hasMatched: names.certain(text).length > 0,
      likelyMatch: () => names.all(text)[0]?.id ?? likelyId(text, going),
      whenAbsent: !readsCollected && finding('unknown-edited-id', `"edits" has ${text}, which no savepoint has.`),
    })),
    ...projects.exclude.map((text) => ({
      key: 'projects.exclude',
      text,
      hasMatched: projectRules.matched.has(text),
      likelyMatch: () =>
        [...new Set(going.flatMap((merged) => projectRules.namesOf(merged)))].find((name) => isMuchLike(text, name)),
      whenAbsent: finding('unknown-project', `No project is named "${text}".`),
    })),
    ...projects.assign
      .filter(({ project }) => isExcluded(project))
      .map((rule) => ({
        key: 'projects.assign',
        text: rule.path ?? rule.id ?? rule.title ?? '',
        hasMatched: assigning.has(rule),
        likelyMatch: () =>
          (rule.path && likelyFile(rule.path, paths(), rules.root)) ||
          (rule.id && likelyId(rule.id, going)) ||
          (rule.title &&
            likelyPhrase(
              rule.title,
              going.flatMap((merged) => merged.shown.title ?? []),
            )),
      })),
    ...exclude.map((text) => ({
      key: 'exclude',
      text,
      hasMatched: usedGlobs.includes(text),
      likelyMatch: () => likelyFile(text, paths(), rules.root),
      whenAbsent: finding('unused-exclude', `The exclude "${text}" matches no file.`),
    })),
    ...mask.map((text) => ({
      key: 'mask',
      text,
      hasMatched: masked.some(({ entry }) => entry === text),
      likelyMatch: () => likelyPhrase(text, texts()),
    })),
  ];
}

/** A misspelt name of a project to publish leaks nothing, but it leaves everything out. */
function unknownFilters({ all, selection }: Outcome, { onlyProjects, projects }: ArchiveSettings): Finding[] {
  const known = [...new Set(all.map(({ project }) => project ?? UNFILED))];
  return [...onlyProjects, ...projects.include]
    .filter((name) => !known.some((project) => selection.projectRules[0]?.isSame(name, project)))
    .map((name) => finding('unknown-project', `No project is named "${name}".${didYouMean(name, known)}`));
}
