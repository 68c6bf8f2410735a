import type { Rule } from '../../common/finding.js';

export const trailRules = {
  'count-mismatch': {
    severity: 'warning',
    fix: 'List each incident once by its identity, and make the count the number of those identities.',
  },
  'count-without-identities': {
    severity: 'warning',
    fix: 'Add a line such as "Counted delivery incidents: R-1, R-2", so that none can be counted twice.',
  },
  'no-context': {
    severity: 'info',
    fix: 'Add a context line: one sentence that says what was decided and why.',
  },
  'no-context-or-excerpt': {
    severity: 'info',
    fix: 'Add a context line while you still remember the reason, or publish the excerpt.',
  },
  'revision-without-target': {
    severity: 'info',
    fix: 'Add "supersedes:" with the id, name, timestamp or headline of the savepoint that it replaces.',
  },
  'open-drift': {
    severity: 'info',
    fix: 'Record a revision that settles it, or state a link of type "answers" in the configuration.',
  },
  'near-duplicate': {
    severity: 'info',
    fix: 'If they are one savepoint, hide one of them, or let the later one supersede the earlier.',
  },
  'similar-projects': {
    severity: 'info',
    fix: 'If they are one project, join them with "projects.aliases" in the configuration.',
  },
  'absent-facets': {
    severity: 'info',
    fix: 'Add a line for each facet that the story uses, and write "unknown" where that is the truth.',
  },
} as const satisfies Record<string, Rule>;
