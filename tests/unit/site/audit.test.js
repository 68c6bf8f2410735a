import { expect, test } from 'vitest';
import { publicAudit } from '../../../src/site/audit/audit.js';
import { tag } from '../../support/archive.js';
import { loadFiles } from '../../support/pipeline.js';

test("a site's audit names the field in a conflict and counts unreadable tags, with no path", async () => {
  const { rules, unreadable } = await publicAudit(
    await loadFiles({
      'diary-one.md': tag('Count in cents.', { context: 'Floats round badly.' }),
      'diary-two.md': `${tag('Count in cents.', { context: 'The bank wants it.' })}\n\n<savepoint 16:07>`,
    }),
  );
  const messages = rules.find(({ rule }) => rule === 'conflict').cases.shown.map(({ message }) => message);
  expect(messages).toEqual([expect.stringContaining('context'), expect.stringContaining('context')]);
  expect(messages.join()).not.toContain('diary');
  expect(unreadable).toBe(1);
});
