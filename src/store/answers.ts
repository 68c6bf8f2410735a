// What a model has answered, one line for each prompt. Lines are only ever added, so a run that is killed loses none.
import { appendFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { contentOf, replaceFile, writeFailure } from '../common/writing.js';
import { parseStored, STORE_VERSION } from './format.js';
import { createStore, storedPaths } from './location.js';

const FILE = 'answers.jsonl';

const proposalSchema = z.object({
  /** The key of the message that it quotes. */
  message: z.string(),
  /** That of the message before it in the prompt. */
  basis: z.string().optional(),
  quote: z.string(),
  headline: z.string(),
  context: z.string().optional(),
  keywords: z.array(z.string()),
  supersedes: z.string().optional(),
  /** The savepoint that lacks this context. */
  explains: z.string().optional(),
});
const answerSchema = z.object({ read: z.array(z.string()), proposals: z.array(proposalSchema) });
/** Names the first message of a prompt that got no answer. */
const failureSchema = z.object({ failed: z.string() });

export type Proposal = z.infer<typeof proposalSchema>;
export type Answer = z.infer<typeof answerSchema>;

/** A line that a crash has cut off is passed over, and its prompt is sent again. */
export function readAnswers(root: string): { answers: Answer[]; failures: string[] } {
  const lines = storedPaths(root, FILE).flatMap((path) =>
    (contentOf(path)?.toString().split('\n') ?? []).map((line) => parseStored(line, path)),
  );
  return {
    answers: lines.flatMap((line) => answerSchema.safeParse(line).data ?? []),
    failures: lines.flatMap((line) => failureSchema.safeParse(line).data?.failed ?? []),
  };
}

export function addAnswer(root: string, answer: Answer | z.infer<typeof failureSchema>): void {
  const path = join(createStore(root), FILE);
  try {
    appendFileSync(path, `\n${JSON.stringify({ version: STORE_VERSION, ...answer })}`);
  } catch (error) {
    throw writeFailure(error, `The model's answer could not be saved in ${path}`, 'that folder');
  }
}

/** Erases each answer that names one of these messages. Should its chat come back, that is sent again. */
export function forgetAnswers(root: string, keys: string[]): void {
  for (const path of storedPaths(root, FILE)) {
    const lines = contentOf(path)?.toString().split('\n');
    if (lines) replaceFile(path, lines.filter((line) => !keys.some((key) => line.includes(key))).join('\n'));
  }
}

/** It is 0 before the first answer, and grows with each. */
export function sizeOfAnswers(root: string): number {
  return storedPaths(root, FILE).reduce((sum, path) => sum + (statSync(path, { throwIfNoEntry: false })?.size ?? 0), 0);
}
