import type { Hosting } from './site.js';

export interface Route {
  /** Below the mount. */
  pattern: string;
  /** From this folder. */
  file: string;
  /** `site`: it needs the site's address. `root`: a host site has its own. `review`: it is the owner's. */
  only?: 'site' | 'root' | 'review';
}

/** Where two have a page at the same path, the earlier one is served. */
const ROUTES: Route[] = [
  { pattern: '', file: 'timeline/pages/home.astro' },
  { pattern: 'timeline/open/[...page]', file: 'timeline/pages/open.astro' },
  { pattern: 'timeline/[month]/[...page]', file: 'timeline/pages/month.astro' },
  { pattern: 'projects', file: 'project/pages/projects.astro' },
  { pattern: 'all-projects/[page]', file: 'project/pages/more-projects.astro' },
  { pattern: 'projects/[slug]/topics/[topic]/[...page]', file: 'project/pages/topic.astro' },
  { pattern: 'projects/[slug]/[...page]', file: 'project/pages/project.astro' },
  { pattern: 'projects/[slug]/[...step]', file: 'project/pages/former-project.astro' },
  { pattern: 'savepoints/[id]', file: 'review/pages/own-savepoint.astro', only: 'review' },
  { pattern: 'savepoints/[id]', file: 'savepoint/pages/savepoint.astro' },
  { pattern: 'record-images/[name].[type]', file: 'record/pages/image.js' },
  { pattern: 'savepoints.json', file: 'feeds/pages/savepoints.json.js' },
  { pattern: 'conversation-titles/[digit].json', file: 'saved/pages/titles.json.js' },
  { pattern: 'moved-messages.json', file: 'saved/pages/moved-messages.json.js' },
  { pattern: 'trail', file: 'trail/pages/trail.astro' },
  { pattern: 'trail.json', file: 'trail/pages/trail.json.js' },
  { pattern: 'trail-text/[part].json', file: 'trail/pages/trail-text.json.js' },
  { pattern: 'search', file: 'search/pages/search.astro' },
  { pattern: 'conversations/[id]', file: 'reader/pages/conversation.astro' },
  { pattern: 'saved', file: 'saved/pages/saved.astro' },
  { pattern: 'projects/[slug]/resume.md', file: 'brief/pages/resume.md.js' },
  { pattern: 'projects/[slug]/resume.json', file: 'brief/pages/resume.json.js' },
  { pattern: 'llms.txt', file: 'feeds/pages/llms.txt.js' },
  { pattern: 'audit', file: 'audit/pages/audit.astro' },
  { pattern: 'days/[month].json', file: 'not-found/pages/days.json.js', only: 'root' },
  { pattern: '404', file: 'not-found/pages/404.astro', only: 'root' },
  { pattern: 'feed.xml', file: 'feeds/pages/feed.xml.js', only: 'site' },
  { pattern: 'sitemap.xml', file: 'feeds/pages/sitemap.xml.js', only: 'site' },
  { pattern: 'review', file: 'review/pages/review.astro', only: 'review' },
  { pattern: 'review/published/[id]', file: 'review/pages/published.astro', only: 'review' },
];

/** The routes that one site has. */
export function routesOf({ origin, review }: Hosting, mount = '/'): Route[] {
  const has = { site: origin !== undefined, root: mount === '/', review: review !== undefined };
  return ROUTES.filter(({ only }) => !only || has[only]);
}

export function isHtml({ file }: Route): boolean {
  return file.endsWith('.astro');
}

/** As a host's Astro knows it. */
export function patternInHost({ pattern }: Route, mount: string): string {
  return `${mount}${pattern}`.replace(/(.)\/$/, '$1');
}
