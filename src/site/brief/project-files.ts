import type { APIRoute } from 'astro';
import type { Project } from '../../trail/types.js';
import { currentSite, notFound } from '../current.js';

export async function pathOfEachProject() {
  const { projectsBySlug } = await currentSite();
  return [...projectsBySlug.keys()].map((slug) => ({ params: { slug } }));
}

/** The route of a file that each project has. */
export function projectFile(respond: (project: Project) => Response): APIRoute {
  return async ({ params }) => {
    const project = (await currentSite()).projectsBySlug.get(params.slug ?? '');
    return project ? respond(project) : notFound();
  };
}
