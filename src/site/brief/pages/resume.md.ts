import { resumeBrief } from '../../../reports/brief/brief.js';
import { pathOfEachProject, projectFile } from '../project-files.js';

export const getStaticPaths = pathOfEachProject;

export const GET = projectFile(
  (project) => new Response(resumeBrief(project), { headers: { 'Content-Type': 'text/markdown; charset=utf-8' } }),
);
