import type { CallToolResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { TrailError } from '../common/errors.js';
import { withoutLiveTags } from '../common/markdown-text.js';
import { PAGE_BYTES, pageOf } from './quoting.js';

export const page = z.int().min(1).optional().describe('Which page of a long answer, from 1.');

/** Every answer leaves through here, so none is unbounded, and a log of one makes no new savepoint. */
export function answering<Input extends object>(
  answer: (input: Input) => Promise<string>,
): (input: Input) => Promise<CallToolResult> {
  return async (input) => {
    const { page = 1, maxChars = 0 }: { page?: number; maxChars?: number } = input;
    const content = (text: string, number: number) => [
      { type: 'text' as const, text: pageOf(withoutLiveTags(text), number, Math.max(PAGE_BYTES, maxChars)) },
    ];
    try {
      return { content: content(await answer(input), page) };
    } catch (error) {
      if (!(error instanceof TrailError)) throw error;
      return { content: content(inTermsOfTools(error.message), 1), isError: true };
    }
  };
}

/** The core's advice names commands, which a model cannot run. */
function inTermsOfTools(message: string): string {
  return message
    .replace(/Give the project before any path\..*/, 'list_projects shows which there are.')
    .replace(/"savepoint-trail (?:search|list)"(?: or "savepoint-trail list")?/g, 'search_savepoints')
    .replace('--as-of', 'asOf');
}
