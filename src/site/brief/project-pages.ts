import type { Project } from '../../trail/types.js';
import type { Page } from '../page.js';
import type { Site } from '../site.js';

export function pageForEachProject({ trail }: Site): Page<Project>[] {
  return [...trail.projects.values()].map((project) => ({ params: { slug: project.slug }, view: () => project }));
}
