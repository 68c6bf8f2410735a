export const tagRules = {
  'tag-too-large': {
    severity: 'error',
    fix: 'Keep a tag under 64 KB: close it sooner, and leave long text outside it.',
  },
  'tag-in-comment': {
    severity: 'info',
    fix: 'Move the tag out of the HTML comment to publish it.',
  },
} as const;

export type TagRule = keyof typeof tagRules;
