// No Node imports: the browser uses the same words.
import type { LinkType, PublishedMessage } from '../archive/types.js';
import type { Link, Savepoint } from '../trail/types.js';
import { shortened, spaced } from '../wording.js';

type LinkLabels = Record<LinkType, Record<Link['basis'], string>>;

/** An inferred link is worded as a guess. */
export const LINK_LABELS: LinkLabels = {
  revises: { stated: 'Supersedes', inferred: 'Possibly revises' },
  'drifts-from': { stated: 'Drifts from', inferred: 'Seems to drift from' },
  answers: { stated: 'Answers', inferred: 'Possibly answers' },
  'builds-on': { stated: 'Builds on', inferred: 'Seems to build on' },
};

export const BACKLINK_LABELS: LinkLabels = {
  revises: { stated: 'Superseded by', inferred: 'Possibly revised by' },
  'drifts-from': { stated: 'Drift noted in', inferred: 'Possible drift noted in' },
  answers: { stated: 'Answered by', inferred: 'Possibly answered by' },
  'builds-on': { stated: 'Built on by', inferred: 'Possibly built on by' },
};

export const ROLE_LABELS: Record<NonNullable<PublishedMessage['role']>, string> = {
  user: 'Author',
  assistant: 'Assistant',
  note: 'Note',
};

export function functionLabel(savepoint: Pick<Savepoint, 'function' | 'kind'>): string {
  return shortened(spaced(savepoint.function ?? savepoint.kind), 60);
}

/** Real headlines run to whole paragraphs, and those are set smaller. */
export function headlineSize(headline: string): 'long' | 'medium' | undefined {
  return headline.length > 170 ? 'long' : headline.length > 85 ? 'medium' : undefined;
}
