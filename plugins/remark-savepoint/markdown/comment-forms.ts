// How note apps other than HTML hide text. A block that never closes runs to the end, since its author thinks it hidden.
import { OPENER } from '../text/patterns.js';
import type { Dialect } from './dialect.js';

export interface CommentForm {
  /** Matches a whole comment. A match of its `skip` group only looks like one, and is passed over whole. */
  pattern: RegExp;
  /** What to blank so that the comment reads as a text of its own. */
  marks: RegExp;
  /** Every dialect, if none is given. */
  dialects?: Dialect[];
  /** Code uses some marks too. This stricter pattern then applies in a chat, and in a fence that holds a tag. */
  inCode?: RegExp;
}

const END = String.raw`(?![\s\S])`;
const LINE_START = String.raw`^[ \t]*`;
const upTo = (closer: string) => String.raw`[\s\S]*?(?:${closer}|${END})`;
const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'gim');

/** Jupyter's cells, and Mermaid's settings. */
const PERCENT_COMMAND = String.raw`^# ?%%(?!.*%%)|^%%(?:time|timeit|bash|sh|sql|html|capture|writefile|script|prun)\b|%%\{.*?\}%%`;

/** In Org a `#` line is a comment, except in a tag, whose headline it is, and in code. */
const TAG_OR_CODE = String.raw`^(?![ \t]*# ).*${OPENER}(?:(?:(?!${OPENER})[\s\S]){0,65536}?(?:/>[ \t]*$|</savepoint>)|.*(?:\n.+)*)|${LINE_START}#\+begin_(?:src|example)${upTo(String.raw`#\+end_`)}`;

/** In AsciiDoc's code, `//` is code. Only a labelled, closed block is sure to be code, and one with a tag is not trusted. */
const SOURCE_LISTING = String.raw`^\[(?:source|listing|,).*\][ \t]*\n(?:\..+\n)?(?<rule>-{4,})[ \t]*\n(?:(?!${OPENER})[\s\S]){0,65536}?^\k<rule>[ \t]*$`;

/** A heading that Org does not export, with all that is below it. */
const HIDDEN_SUBTREE = String.raw`^(\*+) (?:(?:[A-Z]+ )?(?:\[#.\] )?COMMENT\b|.*:(?:[Nn]oexport|NOEXPORT|[Pp]rivate|PRIVATE|crypt):[\w@#%:]*[ \t]*$).*(?:\n(?:\1\*.*|(?!\*+ ).*))*`;

export const COMMENT_FORMS: CommentForm[] = [
  // Obsidian
  {
    pattern: anyOf(
      `(?<skip>${PERCENT_COMMAND})`,
      `%%(?<=^[ \\t>]*%%)${upTo('%%')}`,
      String.raw`(?<![\d\\])%%[\s\S]*?%%`,
    ),
    inCode: anyOf(String.raw`%%(?<=^[ \t>]*%%)[ \t]*\n[\s\S]*?%%`, String.raw`(?<!\d ?)%% [^\n]*? %%`),
    marks: /^%%|%%$/g,
  },
  // A link definition that nothing uses
  {
    pattern: anyOf(
      String.raw`\[(?<=^[ \t>]*\[)(?://|comment|_?meta\w*|[^\]\n]{0,80}(?=\]: *(?:#|<>)\s))\]: *(?:#|<>|\.)[ \t]*\n?[ \t]*[("'](?:.*[)"'][ \t]*$|.*(?:\n.+)*?[)"'][ \t]*$|.*)`,
      String.raw`\[(?<=^[ \t>]*\[)(?://|comment)\]:.*`,
      String.raw`\[(?<=^[ \t>]*\[)[^\]]{1,4096}\]: *(?:#|<>)[ \t]*$`,
    ),
    marks: /^\[(?:[^\]\n]*\]:)?/g,
  },
  // Liquid and CriticMarkup
  {
    pattern: anyOf(
      String.raw`\{%-? *comment *-?%\}${upTo(String.raw`\{%-? *endcomment *-?%\}`)}`,
      String.raw`\{>>[\s\S]{0,4096}?<<\}`,
    ),
    marks: /^\{/g,
  },
  // Org
  { pattern: anyOf(String.raw`#\+begin_comment${upTo(String.raw`#\+end_comment`)}`, '@@comment:.*?@@'), marks: /^../g },
  { pattern: new RegExp(HIDDEN_SUBTREE, 'gm'), marks: /^\*+/g, dialects: ['org'] },
  {
    pattern: anyOf(String.raw`${LINE_START}:(?:properties|logbook):[ \t]*\n${upTo(':end:')}`, String.raw`^#\+\w+:.*`),
    marks: /^\s*[:#]/g,
    dialects: ['org'],
  },
  {
    pattern: anyOf(`(?<skip>${TAG_OR_CODE})`, String.raw`${LINE_START}#(?: .*)?$(?:\n[ \t]*#(?: .*)?$)*`),
    marks: /^[ \t]*#/gm,
    dialects: ['org'],
  },
  // Inside a tag whose own `#` line is indented, an unindented `#` line is a comment.
  {
    pattern: anyOf(String.raw`^# .*(?=(?:\n.+){0,20}?\n[ \t]+# )|^# (?<=^[ \t]+# .*\n(?:.+\n){0,20}?# ).*`),
    marks: /^#/g,
    dialects: ['org'],
  },
  // AsciiDoc
  {
    pattern: anyOf(
      `(?<skip>${SOURCE_LISTING})`,
      String.raw`^/{4,}[ \t]*\n${upTo('^/{4,}')}`,
      String.raw`^\[comment\][ \t]*\n(?:--\n${upTo('^--$')}|.+(?:\n.+)*)`,
      String.raw`${LINE_START}//(?!/).*(?:\n[ \t]*//(?!/).*)*`,
    ),
    marks: /^[ \t]*\/\/+/gm,
    dialects: ['asciidoc'],
  },
  // reStructuredText, where a directive, a target and a footnote begin in the same way
  {
    pattern: anyOf(String.raw`^([ \t]*)\.\.(?: (?![_[|]|[\w:-]+::).*)?$(?:\n+\1[ \t]+.*)*`),
    marks: /^\s*\.\./g,
    dialects: ['rst'],
  },
];
