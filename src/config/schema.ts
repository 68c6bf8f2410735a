import { z } from 'zod';
import { readTimestamp } from '../../plugins/remark-savepoint/syntax.js';
import { CONTEXT_LEVELS, LINK_TYPES } from '../archive/settings.js';
import { attempt } from '../common/errors.js';
import { RECORD_KINDS } from '../files/types.js';
import { FAMILIES } from '../trail/types.js';

const text = z.string().trim().min(1, 'expected some text');
const texts = z.array(text);

const assignRule = z
  .strictObject({
    project: text,
    path: text.optional().describe('A glob, or a folder, that the source file matches.'),
    title: text.optional().describe("Text that the conversation's title contains, in any case."),
    id: text.optional().describe("A savepoint's id or a conversation's id."),
    ifUnfiled: z
      .boolean()
      .optional()
      .describe('Leaves alone those whose front matter or working folder gives a project.'),
  })
  .refine((rule) => rule.path ?? rule.title ?? rule.id, 'a rule needs a "path", a "title" or an "id"');

const edit = z
  .strictObject({
    headline: z.string().trim(),
    context: z.string().trim().nullable(),
    contextBy: z.literal('model'),
    timestamp: z
      .string()
      .refine((time) => time === '' || readTimestamp(time), 'expected a day or a time, such as 2026-03-14T09:30:00Z'),
    project: z.string().trim(),
    keywords: z.union([z.string(), texts]).nullable(),
    function: z.string().trim(),
    copies: z.record(text, text),
  })
  .partial();

/** Strict throughout, because a misspelt `hide` would publish something. */
export const configSchema = z
  .strictObject({
    $schema: text,
    sources: texts.describe('Files and folders to read, relative to this file.'),
    hostSources: texts.describe(
      'Folders of this repository that a host builds as they are, with nobody running `collect`. Every command reads them.',
    ),
    ownLogs: texts.describe(
      "Folders of logs in `sources` from which only this repository's chats are read. `init --assistant` writes this, and hooks run only where it is set.",
    ),
    joins: text.describe('The folder of a larger trail that this repository is part of. `init --join` writes this.'),
    repositories: texts.describe('The folders of the repositories that have joined this trail.'),
    exclude: texts.describe('Globs of files not to read.'),
    records: z
      .array(z.enum(RECORD_KINDS))
      .describe('A list of what else to read: "adr" for decision records, and "git" for tags in commit messages.'),
    title: text.describe("The site's name."),
    description: text.describe('One sentence, shown on every page, that says what the site is.'),
    site: z
      .url({ protocol: /^https?$/, error: 'expected a full address, such as https://example.org' })
      .refine(isDecodable, 'expected %25 in place of a bare %')
      .describe(
        'The address of the site, such as https://example.org. With it, the site has canonical URLs, a feed and a sitemap.',
      ),
    base: z
      .string()
      .regex(/^(?!(.*\/)?\.\.?(\/|$))[^?#:\\]*$/, 'expected a path, such as /trail/')
      .describe('The path that the site is served under, such as /trail/.'),
    mount: z
      .string()
      .regex(/^[\w/-]*$/, 'expected a path, such as /decisions')
      .describe("The trail's path inside your own Astro site, such as /decisions."),
    customCss: z.union([text, texts]).describe('Stylesheets that are loaded after the built-in ones.'),
    publicDir: text.describe('A folder whose files, such as CNAME, are copied into the site as they are.'),
    timezone: text
      .refine(isTimeZone, 'expected a time zone, such as Europe/Lisbon')
      .describe(
        'The zone that times are shown in, such as Europe/Lisbon. Ids, the order of savepoints, dates in options and the pages of months stay in UTC.',
      ),
    sourceUrl: z
      .string()
      .regex(/^https?:\/\/.*\{path\}/, 'expected an address with {path} in it, and {line} if you like')
      .describe(
        "Where your notes are public, such as https://example.org/notes/{path}#L{line}. A savepoint then links to its note, if that lies below this file's folder.",
      ),
    context: z
      .enum(CONTEXT_LEVELS)
      .describe('How much of the text around each tag is published: "none", "excerpt" or "full".'),
    locked: z.boolean().describe('Makes `build` refuse to run without `--lock`, and `init` write locked recipes.'),
    hide: texts.describe('Ids of savepoints to withhold.'),
    keep: texts.describe(
      'Ids of the suggestions that you have kept, and of tags to publish although they look like examples.',
    ),
    edits: z
      .record(text, edit)
      .describe(
        "New values for a savepoint's fields, listed under its id. `null` removes a context or keywords. An edit never changes an id.",
      ),
    mask: texts.describe(
      'Text to mask wherever it appears, in upper or lower case. Put secret words in the local file.',
    ),
    unmask: texts.describe('Text never to mask, such as a longer word that holds an entry of `mask`.'),
    confirmed: texts.describe(
      'Rules that look misspelt and are not, such as an excluded "client-a" beside a published "client-b". They then stop no build.',
    ),
    projects: z
      .strictObject({
        include: texts.describe('Publish only these projects.'),
        exclude: texts.describe('Withhold these projects.'),
        keep: texts.describe(
          'Folders, by name, whose chats are published although they were held below one named `private` or `_drafts`.',
        ),
        aliases: z.record(text, text).describe('Renames or joins projects, as in { "lab": "homelab" }.'),
        assign: z
          .array(assignRule)
          .describe(
            'Rules that give a project to savepoints whose tags name none. The first rule that matches is used.',
          ),
      })
      .partial(),
    families: z
      .record(text, z.enum(FAMILIES))
      .describe('Gives your own `function` values a family, as in { "u-turn": "revision" }.'),
    links: z
      .array(z.strictObject({ from: text, to: text, type: z.enum([...LINK_TYPES, 'none']) }))
      .describe(
        'Links that you have stated, each as { from, to, type } with the later savepoint in `from`. The type "none" rejects an inferred link.',
      ),
    dismissed: texts.describe('The suggestions and other items that you have dismissed on the review page.'),
    meaning: z
      .union([z.boolean(), z.strictObject({ model: text })], {
        error: 'expected true, or { "model": "a name on the hub, or a folder" }',
      })
      .describe('If true, search and links also go by meaning, with a small model that runs on your machine.'),
    unthreaded: texts.describe('Ids of savepoints to keep out of every thread.'),
  })
  .partial();

/** The keys that the review page and its commands write. None of them changes which files are read. */
export const REVIEW_KEYS = ['hide', 'keep', 'edits', 'links', 'projects', 'unthreaded', 'dismissed'] as const;

const moment = z.union(
  [z.string().regex(/^\d{4}(-(0[1-9]|1[0-2]))?$/), z.iso.date(), z.iso.datetime({ precision: 0 })],
  {
    error: 'expected a year, a month or a day, such as 2026-03-14',
  },
);

/** What the library, the integration and the flags take: the configuration, and a few choices for one run. */
export const optionsSchema = configSchema.extend({
  config: text.optional(),
  since: moment.optional(),
  until: moment.optional(),
  cache: z.boolean().optional(),
});

export type Config = z.infer<typeof configSchema>;
export type Options = z.infer<typeof optionsSchema>;

function isTimeZone(timeZone: string): boolean {
  return attempt(() => new Intl.DateTimeFormat('en', { timeZone })) !== undefined;
}

function isDecodable(address: string): boolean {
  return attempt(() => decodeURI(address)) !== undefined;
}
