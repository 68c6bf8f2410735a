import { expect, test } from 'vitest';
import { search } from '../../../src/search/exact.js';
import { createMemoryIndex } from '../../../src/search/memory-index.js';
import { parseQuery } from '../../../src/search/query.js';
import { fieldsOf } from '../../../src/site/savepoint/fields.js';
import { createUrls } from '../../../src/site/urls.js';
import { tag } from '../../support/archive.js';
import { loadFiles } from '../../support/pipeline.js';

test.each(['backups', 'country loaf', 'the "cold" proof', 'the “cold” proof', 'die „kalte“ Gare'])(
  'the link on the keyword %s finds its savepoint',
  async (keyword) => {
    const loaded = await loadFiles({ 'notes.md': tag('Proof overnight.', { keywords: keyword }) });
    const fields = fieldsOf(loaded.trail.savepoints[0], createUrls('/', '/'));
    const [{ href }] = fields.find(({ label }) => label === 'Keywords').values;
    const query = parseQuery(new URLSearchParams(href.split('?')[1]).get('q'));
    expect(await search(query, createMemoryIndex(loaded))).toHaveLength(1);
  },
);
