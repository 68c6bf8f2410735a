// Every place in which an owner keeps something private. Each takes a marked word, and gives files that hold it.
import { claudeLog, tag } from './archive.js';

const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const inFrontMatter =
  (mark, closer = '---') =>
  (word) => ({ 'a.md': `---\n${mark}\n${closer}\n\n${word} said so.\n\n${tag(word)}` });
const atTop = (name, mark) => (word) => ({ [name]: `${mark}\n\n${word} said so.\n\n${tag(word)}` });
const inTag = (key, value) => (word) => ({ 'a.md': `${word} said so.\n\n${tag(word, { [key]: value })}` });
const atPath = (name) => (word, open) => ({
  'plan.md': tag(open),
  [name]: `${tag(open, { context: word })}\n${tag(word)}`,
});
const beside = (name, write) => (word, open) => ({ [name]: `Seen.\n\n${write(word)}\n\n${tag(open)}\n` });
const commented = (name, write) => (word, open) => ({
  [name]: `${write(word)}\n\n${tag(open).replace('  #', `${write(word)}\n  #`)}\n`,
  [`other-${name}`]: write(tag(word)),
});
const sections =
  (name, mark, label = () => '') =>
  (word, open) => ({
    [name]: [word, tag(open), word].map((text, index) => `${mark} Part ${index}\n\n${label(text)}${text}\n\n`).join(''),
  });
const inClaude = (turn) => (word, open) => ({
  'a.jsonl': claudeLog([turn(word), { role: 'assistant', text: tag(open) }], { session: open }),
});
const inCodex = (write) => (word, open) => {
  const said = (role, type, text) => ({
    type: 'response_item',
    payload: { type: 'message', role, content: [{ type, text }] },
  });
  return {
    'rollout.jsonl': lines([
      { type: 'session_meta', payload: { id: open, cwd: '/srv/garden' } },
      said('user', 'input_text', write(word)),
      said('assistant', 'output_text', tag(open)),
    ]),
  };
};
const inGemini = (write) => (word, open) => ({
  'session.json': {
    sessionId: open,
    projectHash: 'p',
    messages: [
      { id: 'u', type: 'user', content: write(word) },
      { id: 'g', type: 'gemini', content: tag(open) },
    ],
  },
});

export const PRIVATE_PLACES = [
  ...['.trash/plan.md', '.stversions/plan~20260101-120000.md', 'logseq/bak/plan.md', '.history/plan_20260101.md'].map(
    atPath,
  ),
  ...['plan.md.bak', 'plan.md~', 'plan (conflicted copy 2026-03-01).md', 'plan.sync-conflict-20260301-1200-AB.md'].map(
    atPath,
  ),
  ...['private: true', 'published: false', 'public: false', 'share: no', 'dg-publish: false'].map((mark) =>
    inFrontMatter(mark),
  ),
  ...['visibility: private', 'status: private', 'publish: flase', 'tags: [a, private]'].map((mark) =>
    inFrontMatter(mark),
  ),
  inFrontMatter('draft: true', '--'),
  inFrontMatter('private: true', ''),
  (word, open) => ({ 'a.md': `---\nowner: ${word}\n--\n\n${tag(open)}` }),
  atTop('a.md', '#private'),
  atTop('a.md', 'public:: false'),
  atTop('_drafts/a.md', ''),
  atTop('a.org', '* Land :noexport:'),
  inTag('private', 'true'),
  inTag('visibility', 'private'),
  inTag('keywords', 'land, private'),
  commented('a.md', (text) => `<!-- ${text} -->`),
  commented('a.md', (text) => `%% ${text} %%`),
  commented('a.md', (text) => `[//]: # (${text})`),
  commented('a.org', (text) => `#+BEGIN_COMMENT\n${text}\n#+END_COMMENT`),
  commented('a.org', (text) => text.replace(/^/gm, '# ')),
  commented('a.adoc', (text) => text.replace(/^/gm, '// ')),
  sections('a.md', '##'),
  sections('a.org', '*'),
  sections('a.adoc', '=='),
  sections('a.md', '##', () => 'User: Well?\n\nAssistant: '),
  sections('a.org', '*', () => 'User: Well?\n\nAssistant: '),
  (word) => ({
    'a.jsonl': claudeLog([word, tag(word)], { session: word, cwd: '/srv/closed/.claude/worktrees/calm-heron' }),
  }),
  (word) => ({ 'letters/a.md': tag(word) }),
  ...[
    (word) => `const apiKey: string = "${word}";`,
    (word) => `os.environ["API_KEY"] = "${word}"`,
    (word) => `SMTP_PASSWORD=two ${word} words`,
    (word) => `gsk_${word}${'a1B2'.repeat(8)}`,
    (word) => `https://discord.com/api/webhooks/12345/${word}a1B2a1B2`,
    (word) => `file:///c%3A/Users/${word}/a and /Volumes/Disk/Users/${word}/a and /tmp/a/-Users-${word}-code`,
  ].map((write) => beside('a.md', write)),
  inClaude((word) => `<system-reminder>${word}</system-reminder>Go on.`),
  inClaude((word) => `<task-notification>${word}</task-notification>`),
  inCodex((word) => `<environment_context>${word}</environment_context>`),
  inCodex((word) => `<heartbeat>${word}</heartbeat>`),
  inGemini(
    (word) =>
      `I ran the following shell command:\n\`\`\`sh\ncat a\n\`\`\`\n\nThis produced the following result:\n\`\`\`\n${word}\n\`\`\``,
  ),
];

/** What the owner of those places has configured. */
export const PRIVATE_SETTINGS = { exclude: ['**\\letters'], projects: { exclude: ['closed'] } };
