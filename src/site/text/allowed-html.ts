import type { Schema } from 'hast-util-sanitize';

/** All that users' Markdown may put on a page. Nothing here loads anything, or needs an inline style. */
export const ALLOWED_HTML: Schema = {
  tagNames: 'a blockquote br code del div em hr li mark ol p pre strong table tbody td th thead tr ul'.split(' '),
  attributes: {
    a: ['href', 'rel'],
    blockquote: [['className', 'callout']],
    code: [['className', /^language-/]],
    div: [['className', 'scrolls'], 'tabIndex'],
    ol: ['start'],
    p: [['className', 'heading', 'as-written'], 'dataLevel'],
    td: [['className', 'center', 'right']],
    th: [['className', 'center', 'right']],
  },
  protocols: { href: ['http', 'https', 'mailto'] },
};

/** What a formula may be made of. Its inline styles go, since the content security policy would block them. */
export const ALLOWED_MATHML: Schema = {
  tagNames:
    'math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover'.split(
      ' ',
    ),
  attributes: {
    '*': 'accent accentunder className depth display displaystyle fence form height largeop linethickness lspace mathcolor mathsize mathvariant maxsize minsize movablelimits notation rspace scriptlevel separator stretchy symmetric voffset width'.split(
      ' ',
    ),
  },
};
