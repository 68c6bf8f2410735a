import type { Code, Html, Literal, Parent, Text } from 'mdast';
import type { ParsedDocument } from '../document.js';
import type { SavepointRecord } from '../record.js';
import type { Span } from '../text/spans.js';

/** One tag or checkpoint. Its `value` is the headline, or nothing when it is withheld. */
export interface Savepoint extends Literal {
  type: 'savepoint';
  record: SavepointRecord;
  /** The headline with any marks of emphasis that the record's has lost. */
  writtenHeadline: string;
  /** The tag as written, without the margin of the quote or list that holds it. */
  source: string;
  /** True for a tag that is marked private or is in a comment. Such a node renders as nothing. */
  withheld: boolean;
  /** Offsets of the tag together with its fence or backticks, when those hold nothing else. */
  outer: Span;
}

/** A code block that holds a tag. Its children's texts, joined, are the code. */
export interface SavepointCode extends Parent, Pick<Code, 'lang' | 'meta'> {
  type: 'savepointCode';
  children: (Code | Text | Savepoint | SavepointHidden)[];
}

/** Text that must not reach HTML: a comment that holds a tag, or a withheld tag that cannot be a node. */
export interface SavepointHidden extends Parent {
  type: 'savepointHidden';
  /** Always empty, which is what makes remark-rehype render nothing. */
  value: '';
  children: (Html | Savepoint | SavepointHidden)[];
}

declare module 'mdast' {
  interface RootContentMap {
    savepoint: Savepoint;
    savepointCode: SavepointCode;
    savepointHidden: SavepointHidden;
  }
  interface BlockContentMap {
    savepoint: Savepoint;
    savepointCode: SavepointCode;
    savepointHidden: SavepointHidden;
  }
  interface PhrasingContentMap {
    savepoint: Savepoint;
    savepointHidden: SavepointHidden;
  }
}

declare module 'vfile' {
  interface DataMap {
    /** The records of the file's savepoints and checkpoints, in order, without the withheld ones. */
    savepoints: SavepointRecord[];
    /** Only with the option `documentOnly`. */
    savepointDocument: ParsedDocument;
  }
}
