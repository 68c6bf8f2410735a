import rss from '@astrojs/rss';
import { plainHeadline } from '../../../common/inline.js';
import type { PageProps } from '../../page.js';
import { PAGE_SIZE } from '../../shared/paging.js';
import { escapeXml, withoutControls } from '../xml.js';

export default function feed({ site }: PageProps): Promise<Response> {
  const { origin, urls, timeline } = site;
  return rss({
    title: withoutControls(site.title),
    description: withoutControls(site.description),
    site: `${origin}${urls.home}`,
    trailingSlash: urls.slash === '/',
    items: timeline.slice(0, PAGE_SIZE).map((savepoint) => ({
      title: withoutControls(plainHeadline(savepoint.headline)),
      link: `${origin}${urls.savepoint(savepoint.id)}`,
      // Feed readers take a description as HTML, so it is escaped once more than the XML needs.
      description: savepoint.context ? escapeXml(plainHeadline(savepoint.context)) : undefined,
      pubDate: savepoint.timestamp ? new Date(savepoint.timestamp) : undefined,
      categories: [withoutControls(site.projectOf(savepoint).label)],
    })),
  });
}
