// What one tool injects stays machinery when another has rewritten the log.
import { describe, expect, test } from 'vitest';
import { findingsOf, jsonl, read, tag, textsOf } from '../../support/sources.js';

const labelled = (turns, user, assistant) =>
  turns.map(([role, text]) => `${role === 'user' ? user : assistant}\n\n${text}\n\n`).join('');
const REWRITERS = {
  SpecStory: (turns) => ({ '.specstory/history/a.md': labelled(turns, '_**User**_', '_**Agent**_') }),
  Markdown: (turns) => ({ 'a.md': labelled(turns, '**User:**', '**Assistant:**') }),
  JSONL: (turns) => ({ 'a.jsonl': jsonl(turns.map(([role, content]) => ({ role, content }))) }),
};

describe.each(Object.entries(REWRITERS))('as %s', (_, write) => {
  const sourcesWith = (prompts) => read(write([...prompts.map((text) => ['user', text]), ['assistant', tag()]]));

  test.each([
    [['This session is being continued from a previous conversation. PRIVATE'], []],
    [['Base directory for this skill: /PRIVATE'], []],
    [['[Image: source: /tmp/PRIVATE.png]'], []],
    [['<task-notification>PRIVATE</task-notification>\nFull transcript available at: /tmp/PRIVATE'], []],
    [['# AGENTS.md instructions for /PRIVATE'], []],
    [['I ran the following shell command:\nPRIVATE'], []],
    [['[Request interrupted by user]', '[Request interrupted by user]\nStop.'], ['Stop.']],
    [['<command-name>/model</command-name>\n<command-args></command-args>', 'Go on.'], ['Go on.']],
    [['<command-message>look</command-message>\n<command-args>at a.ts</command-args>', 'PRIVATE'], ['at a.ts']],
    [['Why?\n--- Content from referenced files ---\nPRIVATE'], ['Why?']],
    [['# Context from my IDE setup:\n\nPRIVATE\n## My request for Codex:\nWhy?'], ['Why?']],
    [['Please continue.', 'Why does it say [Request interrupted by user]?'], null],
  ])('%j gives %j', async (prompts, typed) => {
    const { conversations } = await sourcesWith(prompts);
    expect(textsOf(conversations[0])).toEqual([...(typed ?? prompts), tag()]);
  });

  test("a plan that opens a new session is the assistant's, without the path of the old log", async () => {
    const carried =
      'Implement the following plan:\n\nOne grid.\n\n\nIf you need specific details from before exiting plan mode, read /PRIVATE';
    const { conversations } = await sourcesWith([carried]);
    expect(conversations[0].messages).toMatchObject([{ role: 'assistant', text: 'One grid.' }, {}]);
  });

  test('a tag that only a recap holds is accounted for', async () => {
    const sources = await sourcesWith([`This session is being continued from a previous one.\n\n${tag('Recalled.')}`]);
    expect(findingsOf(sources)).toEqual([expect.stringMatching(/^machinery-tag:/)]);
  });
});
