// Not @astrojs/sitemap, which would take over a host site's sitemap as well.
import type { PageProps } from '../../page.js';
import { shownTopicsOf } from '../../project/topics.js';
import { escapeXml } from '../xml.js';

/** The protocol's limit for one file. The oldest savepoints give way, and crawlers still reach them by links. */
const MAX_URLS = 50_000;

export default function sitemap({ site }: PageProps): Response {
  const { origin, urls, months, trail, timeline, archive } = site;
  const pages = [
    urls.home,
    urls.projects(),
    urls.trail(),
    ...[...months.keys()].map((month) => urls.month(month)),
    ...[...trail.projects.values()].map(({ slug }) => urls.project(slug)),
    ...[...trail.projects.values()].flatMap((project) =>
      shownTopicsOf(site, project).map(({ slug }) => urls.topic(project.slug, slug)),
    ),
    ...timeline.map(({ id }) => urls.savepoint(id)),
    ...[...archive.conversations.keys()].map((id) => urls.conversation(id)),
  ];
  const entries = pages.slice(0, MAX_URLS).map((page) => `<url><loc>${escapeXml(`${origin}${page}`)}</loc></url>\n`);
  const xml = `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries.join('')}</urlset>\n`;
  return new Response(xml, { headers: { 'Content-Type': 'application/xml' } });
}
