import { projectRecord } from '../../../trail/history/record.js';
import type { Project } from '../../../trail/types.js';
import type { PageProps } from '../../page.js';

export { pageForEachProject as pagesOf } from '../project-pages.js';

export default function briefData({ view: project }: PageProps<Project>): Response {
  return Response.json(projectRecord(project));
}
