import { resumeBrief } from '../../../reports/brief/brief.js';
import type { Project } from '../../../trail/types.js';
import type { PageProps } from '../../page.js';

export { pageForEachProject as pagesOf } from '../project-pages.js';

export default function brief({ view: project }: PageProps<Project>): Response {
  return new Response(resumeBrief(project), { headers: { 'Content-Type': 'text/markdown; charset=utf-8' } });
}
