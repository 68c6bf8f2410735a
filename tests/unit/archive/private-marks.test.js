import { describe, expect, test } from 'vitest';
import { claudeLog, tag } from '../../support/archive.js';
import { everythingIn, excerptOf, headlinesOf, loadFiles, rulesOf } from '../../support/pipeline.js';

const TAG = tag('Water at dawn.');
const published = async (files) => headlinesOf(await loadFiles(files));

describe('marks', () => {
  const MARKS = [
    'private: true',
    'Private: "yes"',
    'private: ture',
    'published: false',
    'public: no',
    'share: false',
    'dg-publish: false',
    'visibility: friends',
    'status: private',
    'draft: true',
    'publish: flase',
    'publish: private',
    'tags: [garden, private]',
    'tags: "#garden #private/health"',
    'keywords: garden, Private',
  ];

  test.each([...MARKS, 'publish:', 'tags:\n  - private', 'tags: garden private', 'private: true\nprivate: false'])(
    '%j in front matter withholds the note, whole or broken',
    async (mark) => {
      const files = {
        'whole.md': `---\n${mark}\n---\n${tag('Whole.')}`,
        'short.md': `---\n${mark}\n--\n${tag('Short.')}`,
        'open.md': `---\n${mark}\n\n${tag('Open.')}`,
        'invalid.md': `---\ntitle: a: [b\n${mark}\n---\n${tag('Invalid.')}`,
        'chat.md': `---\n${mark}\n---\nUser: Go.\n\nAssistant: ${tag('Chat.')}`,
      };
      expect(await published(files)).toEqual([]);
    },
  );

  test.each(MARKS)('%j in a tag withholds that tag alone', async (mark) => {
    const marked = tag('Sell.').replace('  #', `  ${mark}\n  #`);
    expect(await published({ 'a.md': `${marked}\n\n# Next\n\n${TAG}` })).toEqual(['Water at dawn.']);
  });

  test.each([
    ['a.md', `#private\n\n${TAG}`],
    ['a.md', `${TAG}\n\n- rent #[[private]]`],
    ['a.md', `public:: false\n\n${TAG}`],
    ['a.md', `- tags:: garden, [[private]]\n${TAG}`],
    ['a.md', tag('Sell the field. #private')],
    ['a.md', TAG.replace('/>', '  private:true\n/>')],
    ['a.md', '<Savepoint category:land # Sell the field. private:true />'],
    ['_drafts/a.md', TAG],
    ['notes/Private/a.md', TAG],
    ['a.org', `#+FILETAGS: :garden:noexport:\n${TAG}`],
    ['a.org', `* Land :farm:noexport:\n** Field\n${TAG}`],
    ['a.org', `* TODO COMMENT Land\n${TAG}`],
    ['a.adoc', `= Land\n:draft:\n\n${TAG}`],
  ])('%s is withheld: %j', async (name, text) => {
    const { archive } = await loadFiles({ [name]: text });
    expect([archive.savepoints, archive.tally.withheld]).toEqual([[], 1]);
  });

  test.each([
    [
      'a.md',
      `---\ntitle: A private matter\npublished: 2026-03-14\ntags: [private equity]\nprivate: false\n---\n${TAG}`,
    ],
    ['a.md', `Keep it private. See [keys](#private), #private-keys and \`#private\`.\n\n${TAG}`],
    ['a.md', `\`\`\`js\nclass A {\n  #private = 1;\n}\n\`\`\`\n\n${TAG}`],
    ['a.md', tag('Water at dawn.', { keywords: 'private keys, ssh', context: 'Set private: true in the manifest.' })],
    ['a.org', `* Rent :noexport:\nOverdue.\n* Water\n${TAG}`],
  ])('%s is published: %j', async (name, text) => {
    expect(await published({ [name]: text })).toEqual(['Water at dawn.']);
  });

  test('broken front matter is left out of the excerpt, with a warning', async () => {
    const snapshot = await loadFiles({ 'a.md': `---\ntags:\n- pears\nowner: Kim\n--\n\nText.\n\n${TAG}` });
    expect(excerptOf(snapshot)).toEqual(['\nText.\n\n[savepoint]']);
    expect(rulesOf(snapshot)).toEqual(['broken-front-matter']);
  });
});

describe('comments', () => {
  const FORMS = [
    ['a.md', (text) => `%% ${text} %%`],
    ['a.md', (text) => `%%\n${text}\n%%`],
    ['a.md', (text) => `[//]: # (${text})`],
    ['a.md', (text) => `[comment]: <> "${text}"`],
    ['a.md', (text) => `{% comment %}\n${text}\n{% endcomment %}`],
    ['a.md', (text) => `{>> ${text} <<}`],
    ['a.org', (text) => `#+BEGIN_COMMENT\n${text}\n#+END_COMMENT`],
    ['a.org', (text) => text.replace(/^/gm, '# ')],
    ['a.adoc', (text) => text.replace(/^/gm, '// ')],
    ['a.adoc', (text) => `////\n${text}\n////`],
    ['a.rst', (text) => `..\n${text.replace(/^/gm, '   ')}`],
  ];

  test.each(FORMS)('form %# in %s hides an aside, and withholds a tag', async (name, comment) => {
    const snapshot = await loadFiles({
      [name]: `Before.\n\n${comment('PRIVATE aside')}\n\nAfter.\n\n${TAG}`,
      [`other-${name}`]: `${comment(tag('PRIVATE tag'))}\n`,
    });
    expect(excerptOf(snapshot)[0].replace(/\s+/g, ' ')).toBe('Before. After. [savepoint]');
    expect(everythingIn(snapshot)).not.toContain('PRIVATE');
    expect(rulesOf(snapshot)).toEqual(['tag-in-comment']);
  });

  test.each(FORMS.slice(0, -1))('form %# in %s is no part of a tag', async (name, comment) => {
    const { trail } = await loadFiles({ [name]: TAG.replace('  #', `${comment('PRIVATE')}\n  #`) });
    expect(trail.savepoints).toMatchObject([
      { headline: 'Water at dawn.', body: null, timestamp: '2026-03-14T09:30:00Z', extra: {} },
    ]);
  });

  test('a comment in a fenced tag is left out, and one that never closes runs to the end', async () => {
    const fenced = `\`\`\`\n${tag('Water %% PRIVATE %% at dawn.')}\n\`\`\`\n\n%%\nPRIVATE`;
    const snapshot = await loadFiles({ 'a.md': fenced });
    expect(headlinesOf(snapshot)).toEqual(['Water at dawn.']);
    expect(everythingIn(snapshot)).not.toContain('PRIVATE');
  });

  test.each(['Type `%%` or `%%`.', '```r\nx %% 2 + y %% 3\n```', '%%time\nrun()', 'Up 5%% and 6%%.', '// a\n# b'])(
    '%j is no comment in Markdown',
    async (text) => {
      const code = text.replace('\n# b', '');
      expect(excerptOf(await loadFiles({ 'a.md': `${code}\n\n${TAG}` }))).toEqual([`${code}\n\n[savepoint]`]);
    },
  );

  test('pasted code keeps its percent signs in a chat', async () => {
    const prompt = '%% Section one\nprintf("%%d %%s"); 7 %% 2 + 9 %% 4';
    expect(excerptOf(await loadFiles({ 'a.jsonl': claudeLog([prompt, TAG]) }))[0]).toBe(prompt);
  });
});

test.each([
  ['a.md', '## Rent'],
  ['a.md', '- ## Rent'],
  ['a.md', 'Rent\n===='],
  ['a.org', '* Rent'],
  ['a.adoc', '== Rent'],
  ['a.rst', 'Rent\n~~~~'],
])('an excerpt in %s stops at %j', async (name, heading) => {
  const own = heading.replace('Rent', 'Water');
  const text = `${heading}\nPRIVATE\n\n${own}\n\n${TAG}\n\n${heading}\nPRIVATE`;
  expect(excerptOf(await loadFiles({ [name]: text }))).toEqual([`${own}\n\n[savepoint]\n\n`]);
});

describe('a second block of front matter', () => {
  const SYNCED = '---\ntitle: a\npermalink: garden/a\n---\n';

  test.each([
    '\n---\npublish: false\n---\n',
    '---\nTitle: A\ntags:\n  - private\n---\n',
    '\n+++\ndraft = true\n+++\n',
    `\n${SYNCED}\n---\nprivate: true\n---\n`,
    '\n---\npublish: false\n\nSome words.\n\n---\n',
  ])('%j withholds the note', async (block) => {
    expect(await published({ 'a.md': `${SYNCED}${block}\n${TAG}` })).toEqual([]);
  });

  test('gives its project, and no field to the excerpt', async () => {
    const snapshot = await loadFiles({
      'a.md': `${SYNCED}\n---\nproject: shed\nreviewer: PRIVATE\n---\nSo.\n\n${TAG}`,
    });
    expect([excerptOf(snapshot), snapshot.trail.savepoints[0].project]).toEqual([['So.\n\n[savepoint]'], 'shed']);
  });

  test('is not seen in paragraphs between two rules', async () => {
    const body = '\n---\nNote: it rained.\n\nWe went on.\n\n---\n\n';
    expect(excerptOf(await loadFiles({ 'a.md': `${SYNCED}${body}${TAG}` }))).toEqual([`${body}[savepoint]`]);
  });
});

describe('a private element', () => {
  test.each([
    '<private>PRIVATE</private>',
    '<PRIVATE reason="health">\nPRIVATE\n\n# PRIVATE\n</Private >',
    '&lt;private&gt;PRIVATE&lt;/private&gt;',
    '\\<private\\>PRIVATE\\</private\\>',
    '<private>PRIVATE <private>PRIVATE</private> PRIVATE</private>',
    '<private>PRIVATE</private> PRIVATE</private>',
    '<private>PRIVATE `</private>` PRIVATE</private>',
    '```\nkey = <private>PRIVATE</private>\n```',
    '`key=<private>PRIVATE</private>`',
    `<private>\n${tag('PRIVATE')}\n</private>`,
  ])('%j is a comment in a note and in a chat', async (element) => {
    const text = `Before.\n${element}\nAfter.\n\n${TAG}`;
    const files = { 'a.md': text, 'b.jsonl': claudeLog([text, 'So.', 'So.', 'So.', 'So.', 'So.', tag('Later.')]) };
    for (const [name, content] of Object.entries(files)) {
      const everything = everythingIn(await loadFiles({ [name]: content }, { context: 'full' }));
      expect(everything).not.toContain('PRIVATE');
      if (name === 'a.md' || !element.includes('<Savepoint')) expect(everything).toContain('Water at dawn.');
    }
  });

  test.each(['Plan it. <private> PRIVATE', 'Plan <private>PRIVATE', '<private>\nPRIVATE\n\nPRIVATE'])(
    '%j never closes, and runs to the end of its message or title',
    async (prompt) => {
      const snapshot = await loadFiles({ 'a.jsonl': claudeLog([prompt, TAG], { title: prompt }) });
      expect(headlinesOf(snapshot)).toEqual(['Water at dawn.']);
      expect(everythingIn(snapshot)).not.toContain('PRIVATE');
    },
  );

  test('is a comment in a saved page', async () => {
    const page = `<p>Before. <private>PRIVATE</private></p><pre>${TAG}</pre>`;
    expect(excerptOf(await loadFiles({ 'a.html': page }))).toEqual(['Before. \n\n[savepoint]']);
  });

  test.each(['Wrap it in `<private>` and `</private>`.', 'The user <private> left.', 'Pass <private-key> to it.'])(
    '%j is none',
    async (text) => {
      expect(excerptOf(await loadFiles({ 'a.md': `${text}\n\n${TAG}` }))).toEqual([`${text}\n\n[savepoint]`]);
    },
  );
});

test("Logseq's references are left out, and its properties and clock times are no text", async () => {
  const reference = '((65a1b2c3-0000-4000-8000-000000000002))';
  const code = '```\nlet:: this stay\n```\n';
  const page = [
    'owner:: PRIVATE',
    '- Beds\n  id:: 65a1b2c3-0000-4000-8000-000000000001\n  collapsed:: true',
    `\t- As in ${reference} and [the plan](${reference})`,
    `\t- {{embed ${reference}}} {{embed [[PRIVATE]]}}`,
    '\t- DONE Dig\n\t  :LOGBOOK:\n\t  CLOCK: [2026-02-01 Sun 09:00:00]\n\t  :END:',
    `${code}${TAG}`,
  ].join('\n');
  expect(excerptOf(await loadFiles({ 'a.md': page }))).toEqual([
    `- Beds\n\t- As in [Block left out] and [the plan]()\n\t- [Block left out] [Block left out]\n\t- DONE Dig\n${code}[savepoint]`,
  ]);
});

test('a tag with no words takes none from a property', async () => {
  const page = 'We dug the beds.\nasked:: PRIVATE at the clinic\n\n<Savepoint category:a function:b date:2026-01-02 />';
  expect(await published({ 'a.md': page })).toEqual(['We dug the beds.']);
});
