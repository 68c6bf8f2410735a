// What an archive is about: its largest projects, or the largest topics of its only one.
import { counted } from '../../common/wording.js';
import type { Project, Savepoint } from '../../trail/types.js';
import { largestFirst } from '../project/largest-first.js';
import { shownTopicsOf } from '../project/topics.js';
import type { Site } from '../site.js';

interface Link {
  label: string;
  href: string | undefined;
}

export interface Subject extends Link {
  savepoints: Savepoint[];
  /** A project's main topics. */
  topics: Link[];
}

export interface Subjects {
  title: string;
  lanes: Subject[];
  /** The next largest, by name alone. */
  others: Link[];
  /** Where the rest are. */
  all: Link | undefined;
}

const LANES = 5;
const OTHERS = 10;
const TOPICS_OF_A_PROJECT = 4;

export function subjectsOf(site: Site): Subjects {
  const projects = largestFirst(site.trail);
  const [only, another] = projects;
  const topics = only && !another ? topicsIn(site, only).filter(({ href }) => href) : [];
  if (only && topics.length > 0) {
    const all = { label: `All ${counted(topics.length, 'topic')}`, href: site.urls.project(only.slug) };
    return { title: 'Topics', lanes: topics.slice(0, LANES), others: topics.slice(LANES, LANES + OTHERS), all };
  }

  const linkTo = ({ label, slug }: Project) => ({ label, href: site.urls.project(slug) });
  const all = { label: `All ${counted(projects.length, 'project')}`, href: site.urls.projects() };
  return {
    title: another ? 'Projects' : 'Project',
    lanes: projects.slice(0, LANES).map((project) => ({
      ...linkTo(project),
      savepoints: project.savepoints,
      topics: topicsIn(site, project).slice(0, TOPICS_OF_A_PROJECT),
    })),
    others: projects.slice(LANES, LANES + OTHERS).map(linkTo),
    all: projects.length > LANES + OTHERS ? all : undefined,
  };
}

/** A small project's topics have no pages. */
function topicsIn(site: Site, project: Project): Subject[] {
  const slugs = new Map(shownTopicsOf(site, project).map(({ name, slug }) => [name, slug]));
  return site.topicsOf(project).flatMap(({ name, savepoints }) => {
    const slug = slugs.get(name ?? '');
    return name === null
      ? []
      : { label: name, href: slug && site.urls.topic(project.slug, slug), savepoints, topics: [] };
  });
}
