import { unescapeJson } from '../common/json.js';
import { MB } from '../files/limits.js';
import type { Input } from '../files/types.js';
import { FirstReleasePageWriter } from '../migrations/web-page.js';
import { cleanText } from './shared/clean-text.js';
import { logsInDocument } from './shared/document.js';
import { parserFor } from './shared/html.js';
import { PageWriter } from './shared/html-writer.js';
import { joinPieces, type Piece, readCleanText } from './shared/prose.js';
import type { Prose, TextFormat } from './types.js';

/** A saved page, which is read as its visible text. */
export const webPage: TextFormat = {
  name: 'html',
  claims: ({ kind }) => kind === 'html',
  async readText(input, account) {
    const hidden: Piece[] = [];
    let length = 0;
    const accountForHidden = () => {
      account(joinPieces(hidden.splice(0), false));
      length = 0;
    };
    const page = new PageWriter(({ text, line }) => {
      // A page often carries its chat a second time, as JSON in a script.
      hidden.push({ text: cleanText(unescapeJson(text)), line });
      length += text.length;
      if (length > MB) accountForHidden();
    });
    const prose = await readPage(input, page);
    accountForHidden();
    const firstText = page.hasMedia ? (await readPage(input, new FirstReleasePageWriter())).text : undefined;
    return logsInDocument(prose, {
      path: input.name,
      format: 'html',
      account,
      firstText,
      withUntagged: input.withUntagged,
    });
  },
};

async function readPage(input: Input, page: PageWriter): Promise<Prose> {
  const parser = parserFor(page);
  for await (const html of readCleanText(input)) parser.write(html);
  parser.end();
  return page.finish();
}
