import { gzipSync } from 'node:zlib';
import type { Archive } from '../archive/types.js';
import { digest } from '../common/digest.js';
import { groupBy } from '../common/group.js';
import { memoizeWeakly } from '../common/memoize.js';
import { counted, formatCount, shortened } from '../common/wording.js';
import { lastRevisionsIn } from '../trail/history/branch.js';
import { statusReason } from '../trail/labels.js';
import { successorsOf } from '../trail/status.js';
import type { Savepoint, Trail } from '../trail/types.js';
import { CATALOGUE_FILE, type Catalogue, dataFile, type StoredResult, vocabularyFileOf } from './index-format.js';
import { numbersByLabel } from './labels.js';
import { Lexicon } from './lexicon.js';
import { addMeaningFiles } from './meaning/site-files.js';
import { EXCERPT_WORDS, type Fitted, fitExcerpts } from './pagefind/budget.js';
import { type PagefindPage, pagefindFiles } from './pagefind/files.js';
import { recordWriter } from './pagefind/record.js';
import { cardOf, inSearchOrder, ownSections, sizeOf, surroundingsOf } from './passages.js';
import { type Card, type Passage, SECTIONS } from './types.js';

export { SEARCH_FOLDER } from './index-format.js';

export interface SearchIndex {
  /** By path below the index's folder. */
  files: Map<string, Uint8Array>;
  /** What the build should tell the user. */
  notes: string[];
}

/** A first query should fetch little that it does not need. */
const WORDS_PER_VOCABULARY_FILE = 8000;

const lastRevisionsOf = memoizeWeakly(lastRevisionsIn);

interface Indexed {
  archive: Archive;
  trail: Trail;
  settings: { model: string | undefined };
}

/** @param slash What ends a page's URL. */
export async function buildSearchIndex(site: Indexed, slash = '/'): Promise<SearchIndex> {
  const pages: PagefindPage[] = [];
  const own = await prepareIndex(site, slash, (page) => pages.push(page));
  return { ...own, files: new Map([...(await pagefindFiles(pages)), ...own.files]) };
}

/** Hands over the pages that Pagefind is to index, and gives the files that go beside its own. */
export async function prepareIndex(
  { archive, trail, settings: { model } }: Indexed,
  slash: string,
  onPage: (page: PagefindPage) => void,
): Promise<SearchIndex> {
  const keyed = inSearchOrder(trail);
  const savepoints = keyed.map(({ savepoint }) => savepoint);
  const fitted = fitExcerpts(savepoints.map((savepoint) => surroundingsOf(savepoint, archive)));
  const results = savepoints.map((savepoint, number) => resultOf(savepoint, fitted.excerpts[number] ?? [], trail));
  const cards = savepoints.map((savepoint) => cardOf(savepoint, trail));
  const lexicon = new Lexicon();
  const recordOf = recordWriter(lexicon);
  const wordCounts = SECTIONS.slice(0, SECTIONS.indexOf('excerpt')).map((): number[] => []);
  for (const [number, result] of results.entries()) {
    const { wordCounts: own, ...record } = recordOf(result, cards[number] as Card, keyed[number]?.sortKey ?? '');
    for (const [section, column] of wordCounts.entries()) column.push(own[section] ?? 0);
    onPage({ url: `/savepoints/${result.id}${slash}`, ...record });
  }
  const columns = { cards: columnsOf(cards), sizes: results.map(({ sections }) => sizeOf(sections)), wordCounts };
  const files = await ownFiles(savepoints, columns, lexicon.commonestFirst(), model);
  return { files, notes: fitted.cut > 0 ? [cutNote(fitted)] : [] };
}

/** What the search page needs besides Pagefind's files. The first two lists are by savepoint number. */
async function ownFiles(
  savepoints: Savepoint[],
  columns: Pick<Catalogue, 'cards' | 'sizes' | 'wordCounts'>,
  vocabulary: string[],
  model: string | undefined,
): Promise<SearchIndex['files']> {
  const files: SearchIndex['files'] = new Map();
  const vocabularyFiles = Math.max(1, Math.ceil(vocabulary.length / WORDS_PER_VOCABULARY_FILE));
  const words = groupBy(vocabulary, (word) => vocabularyFileOf(word, vocabularyFiles));
  const labelled = numbersByLabel(savepoints);
  const data = {
    ids: [JSON.stringify(savepoints.map(({ id }) => id))],
    keywords: [JSON.stringify(savepoints.map(({ keywords }) => keywords))],
    labels: [JSON.stringify([...labelled.values()])],
    vocabulary: Array.from({ length: vocabularyFiles }, (_, file) => JSON.stringify(words.get(file) ?? [])),
  };
  const version = digest(...Object.values(data).flatMap((list) => list.map((json) => digest(json))));
  for (const kind of ['ids', 'keywords', 'labels', 'vocabulary'] as const) {
    for (const [number, json] of data[kind].entries()) files.set(dataFile(version, kind, number), gzipSync(json));
  }

  const meaning = model
    ? await addMeaningFiles(
        files,
        model,
        savepoints.flatMap(({ vector }) => (vector ? [vector] : [])),
      )
    : undefined;
  const catalogue: Catalogue = { version, meaning, vocabularyFiles, labels: [...labelled.keys()], ...columns };
  files.set(CATALOGUE_FILE, gzipSync(JSON.stringify(catalogue)));
  return files;
}

function resultOf(savepoint: Savepoint, excerpt: Passage[][], trail: Trail): StoredResult {
  const { id, kind, family, status, timestamp, timestampIsZoneless, timestampFrom } = savepoint;
  const successors = successorsOf(savepoint).flatMap(({ from }) => trail.byId.get(from ?? '') ?? []);
  const ends = lastRevisionsOf(trail)(savepoint).filter((end) => !successors.includes(end.savepoint));
  const linkTo = (other: Savepoint) => ({ id: other.id, headline: shortened(other.headline, 90) });
  return {
    ...{ id, kind, family, status, timestamp, timestampIsZoneless, timestampFrom },
    sections: [...ownSections(savepoint, trail), ...excerpt],
    reason: statusReason(savepoint),
    successors: successors.map(linkTo),
    latest: ends.map((end) => ({ isGuess: end.isGuess, ...linkTo(end.savepoint) })),
  };
}

function columnsOf(cards: Card[]): Catalogue['cards'] {
  const column = <Key extends keyof Card>(key: Key) => cards.map((card) => card[key]);
  return {
    day: column('day'),
    project: column('project'),
    category: column('category'),
    function: column('function'),
    status: column('status'),
    importance: column('importance'),
  };
}

function cutNote({ cut, share }: Fitted): string {
  return (
    `The site's search holds ${formatCount(EXCERPT_WORDS)} words of excerpts, so for ${counted(cut, 'savepoint')} ` +
    `it covers only the ${counted(share, 'word')} nearest the tag. "savepoint-trail search" covers them all.`
  );
}
