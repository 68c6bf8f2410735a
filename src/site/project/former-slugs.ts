import { projectSlug } from '../../trail/slug.js';
import type { Project, Trail } from '../../trail/types.js';

/** The addresses that projects once had and no project has now. Of two that shared one, the first keeps it. */
export function formerSlugsOf({ projects }: Trail): [slug: string, project: Project][] {
  const all = [...projects.values()];
  const former = new Map(
    all.toReversed().flatMap((project) => project.formerNames.map((name) => [projectSlug(name), project])),
  );
  for (const { slug } of all) former.delete(slug);
  return [...former];
}
