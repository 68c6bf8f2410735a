import { projectRecord } from '../../../trail/history/record.js';
import { pathOfEachProject, projectFile } from '../project-files.js';

export const getStaticPaths = pathOfEachProject;

export const GET = projectFile((project) => Response.json(projectRecord(project)));
