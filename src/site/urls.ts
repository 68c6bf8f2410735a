// No Node imports: the browser builds its links with this too.
import type { Position } from '../archive/types.js';

export type Urls = ReturnType<typeof createUrls>;

/**
 * @param root The base and the mount together, with a slash at each end.
 * @param slash What ends a page's URL, which a host site may want empty.
 */
export function createUrls(root: string, slash: string) {
  const page = (path: string) => `${root}${path}${slash}`;
  const paged = (path: string, number: number) => page(number > 1 ? `${path}/${number}` : path);
  const withQuery = (url: string, query: Record<string, string> = {}) => {
    const text = new URLSearchParams(query).toString();
    return text ? `${url}?${text}` : url;
  };
  return {
    root,
    slash,
    home: slash || root === '/' ? root : root.slice(0, -1),
    file: (path: string) => `${root}${path}`,
    month: (month: string, number = 1) => paged(`timeline/${month}`, number),
    // A later page cannot be /projects/2/, which belongs to a project named "2".
    projects: (number = 1) => page(number > 1 ? `all-projects/${number}` : 'projects'),
    project: (slug: string, number = 1) => paged(`projects/${slug}`, number),
    topic: (project: string, topic: string, number = 1) => paged(`projects/${project}/topics/${topic}`, number),
    open: (number = 1) => paged('timeline/open', number),
    brief: (slug: string) => `${root}projects/${slug}/resume.md`,
    savepoint: (id: string) => page(`savepoints/${id}`),
    image: (file: string) => `${root}record-images/${file}`,
    conversation: (id: string, head?: Omit<Position, 'conversation'>) =>
      withQuery(page(`conversations/${id}`), head && { branch: head.branch, depth: String(head.depth) }),
    conversationTitles: (id: string) => `${root}conversation-titles/${id.charAt(0)}.json`,
    trail: (query?: Record<string, string>) => withQuery(page('trail'), query),
    search: (q?: string) => withQuery(page('search'), q ? { q } : {}),
    saved: page('saved'),
    audit: page('audit'),
    review: page('review'),
    published: (id: string) => page(`review/published/${id}`),
  };
}
