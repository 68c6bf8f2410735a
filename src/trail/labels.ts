// The words that the site, the browser and the terminal share.

import type { LinkType } from '../archive/settings.js';
import type { PublishedMessage } from '../archive/types.js';
import { successorOf } from './status.js';
import type { Link, Savepoint, Status } from './types.js';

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

export const STATUS_LABELS: Record<Status, string> = {
  standing: 'No later revision is recorded',
  superseded: 'Superseded',
  'possibly-revised': 'Possibly revised',
  abandoned: 'Abandoned',
  proposed: 'Proposed',
  rejected: 'Rejected',
  deprecated: 'Deprecated',
};

/** For the statuses that no successor explains. */
const STATUS_REASONS: Partial<Record<Status, string>> = {
  abandoned: 'This was said on a branch that its conversation left.',
  proposed: 'Its record does not say that it was accepted.',
  rejected: 'Its record says that it was not accepted.',
  deprecated: 'Its record says that it no longer applies.',
};

/** Why a savepoint has its status. Nothing where it stands, or where its successors are the reason and should be named. */
export function statusReason(savepoint: Pick<Savepoint, 'status' | 'backlinks'>): string | undefined {
  const isUnexplained = savepoint.status === 'superseded' && successorOf(savepoint)?.basis !== 'stated';
  return isUnexplained
    ? 'Its record says so, but no accepted successor is published.'
    : STATUS_REASONS[savepoint.status];
}

/** The words before the end of a chain of revisions. */
export function latestRevisionLabel({ isGuess }: { isGuess: boolean }): string {
  return isGuess ? 'Its latest revision is possibly' : 'Its latest revision is';
}

/** `possibly-revised` as it reads among other facts. */
export function statusWords(status: string): string {
  return status.replace('-', ' ');
}
