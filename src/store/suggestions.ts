// The suggestions that their owner has been shown, with the talk around them. One file holds one chat's.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { attempt } from '../common/errors.js';
import { replaceFile } from '../common/writing.js';
import { forgetAnswers } from './answers.js';
import { readStored, storedText } from './format.js';
import { createStore, storedPaths } from './location.js';
import { forgetWordings } from './wordings.js';

const FOLDER = 'suggestions';
const textOrNull = z.string().nullable();

const savedChatSchema = z.object({
  chat: z.object({
    id: z.string(),
    format: z.string(),
    title: textOrNull,
    project: textOrNull,
    folder: textOrNull,
    laterFolders: z.array(z.string()).default([]),
    head: z.string(),
  }),
  /** Of what was marked as private in it then. */
  privacy: z.string(),
  /** The source in which its log was found. */
  source: z.string(),
  log: z.object({ path: z.string(), member: textOrNull, linesRunOn: z.boolean() }),
  /** All of them, since a place is counted from the start. Those in no excerpt have empty text. */
  messages: z.array(
    z.object({
      id: z.string(),
      parent: textOrNull,
      role: z.enum(['user', 'assistant', 'note']),
      time: textOrNull,
      kept: z.boolean(),
      text: z.string(),
    }),
  ),
  suggestions: z.array(
    z.object({
      id: z.string(),
      message: z.string(),
      basis: z.string().optional(),
      quote: z.string(),
      headline: z.string(),
      fields: z.record(z.string(), z.string().optional()),
      reason: z.string(),
      answerKey: z.string().optional(),
      isByRule: z.boolean().default(false),
      explains: z.string().optional(),
    }),
  ),
});

export type SavedChat = z.infer<typeof savedChatSchema>;

export function savedChatIds(root: string): string[] {
  const names = storedPaths(root, FOLDER).flatMap((folder) => attempt(() => readdirSync(folder)) ?? []);
  return [...new Set(names.filter((name) => name.endsWith('.json')))].map((name) => basename(name, '.json'));
}

export function readSavedChat(root: string, id: string): SavedChat | undefined {
  const fix = 'Mend it, or delete it to lose the suggestions of that chat.';
  const paths = storedPaths(root, join(FOLDER, `${id}.json`));
  return paths.map((path) => readStored(path, savedChatSchema, fix)).findLast(Boolean);
}

/** Only what the schema names is written. */
export function saveChat(root: string, saved: z.input<typeof savedChatSchema>): void {
  replaceFile(join(createStore(root), FOLDER, `${saved.chat.id}.json`), storedText(savedChatSchema.parse(saved)));
}

export function eraseSavedChat(root: string, id: string): void {
  for (const path of storedPaths(root, join(FOLDER, `${id}.json`))) rmSync(path, { force: true });
}

/** Where a log is gone, the model's answers and the owner's rewording are the last of its words, so they go too. */
export function eraseSavedChats(root: string): void {
  const gone = savedChatIds(root)
    .flatMap((id) => readSavedChat(root, id) ?? [])
    .flatMap(({ log, suggestions }) => (existsSync(log.path) ? [] : suggestions));
  if (gone.length > 0) {
    forgetAnswers(
      root,
      gone.flatMap(({ answerKey }) => answerKey ?? []),
    );
    forgetWordings(
      root,
      gone.map(({ id }) => id),
    );
  }
  for (const folder of storedPaths(root, FOLDER)) rmSync(folder, { recursive: true, force: true });
}
