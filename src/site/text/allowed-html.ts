import type { Schema } from 'hast-util-sanitize';

/** All that users' Markdown may put on a page. Nothing here loads anything, or needs an inline style. */
export const ALLOWED_HTML: Schema = {
  tagNames: 'a blockquote br code del div em hr li ol p pre strong table tbody td th thead tr ul'.split(' '),
  attributes: {
    a: ['href', 'rel'],
    div: [['className', 'scrolls'], 'tabIndex'],
    ol: ['start'],
    p: [['className', 'heading', 'as-written']],
  },
  protocols: { href: ['http', 'https', 'mailto'] },
};
