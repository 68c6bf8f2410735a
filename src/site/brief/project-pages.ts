import type { Project } from '../../trail/types.js';
import type { Page } from '../page.js';
import { formerSlugsOf } from '../project/former-slugs.js';
import type { Site } from '../site.js';

export function pageForEachProject({ trail }: Site): Page<Project>[] {
  const present = [...trail.projects.values()].map((project) => [project.slug, project] as const);
  return [...present, ...formerSlugsOf(trail)].map(([slug, project]) => ({ params: { slug }, view: () => project }));
}
