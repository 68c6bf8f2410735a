import { isProse } from '../files/kinds.js';
import { logsInDocument } from './shared/document.js';
import { readProse } from './shared/prose.js';
import type { TextFormat } from './types.js';

/** Markdown and plain text, and the chats that are saved in them. */
export const note: TextFormat = {
  name: 'note',
  claims: ({ kind }) => isProse(kind),
  readText: async (input, account) =>
    logsInDocument(await readProse(input), {
      path: input.name,
      format: input.kind,
      account,
      withUntagged: input.withUntagged,
    }),
};
