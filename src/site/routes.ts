interface Route {
  /** Below the mount. */
  pattern: string;
  /** In pages/. */
  file: string;
  /** `site`: it needs the site's address. `root`: a host site has its own. */
  only?: 'site' | 'root';
}

export const ROUTES: Route[] = [
  { pattern: '', file: 'home.astro' },
  { pattern: 'timeline/[month]/[...page]', file: 'month.astro' },
  { pattern: 'projects', file: 'projects.astro' },
  { pattern: 'all-projects/[page]', file: 'more-projects.astro' },
  { pattern: 'projects/[slug]/[...page]', file: 'project.astro' },
  { pattern: 'savepoints/[id]', file: 'savepoint.astro' },
  { pattern: 'savepoints.json', file: 'savepoints.json.js' },
  { pattern: 'trail', file: 'trail.astro' },
  { pattern: 'trail.json', file: 'trail.json.js' },
  { pattern: 'trail-text/[part].json', file: 'trail-text.json.js' },
  { pattern: 'search', file: 'search.astro' },
  { pattern: 'conversations/[id]', file: 'conversation.astro' },
  { pattern: 'saved', file: 'saved.astro' },
  { pattern: 'projects/[slug]/resume.md', file: 'resume.md.js' },
  { pattern: 'projects/[slug]/resume.json', file: 'resume.json.js' },
  { pattern: 'llms.txt', file: 'llms.txt.js' },
  { pattern: 'audit', file: 'audit.astro' },
  { pattern: 'days/[month].json', file: 'days.json.js', only: 'root' },
  { pattern: '404', file: '404.astro', only: 'root' },
  { pattern: 'feed.xml', file: 'feed.xml.js', only: 'site' },
  { pattern: 'sitemap.xml', file: 'sitemap.xml.js', only: 'site' },
];
