import type { ProjectRecord } from '../../../trail/history/record.js';
import { copyFrom } from '../../shared/browser/copy.js';
import { fetchJson, fetchText } from '../../shared/browser/fetch.js';

/** Copies a project's brief: the published one, or with `data-as-of` one written here from the project's record. */
export function start(button: HTMLElement): void {
  const { copyBrief: url = '', asOf } = button.dataset;
  button.addEventListener('click', () => copyFrom(button, asOf ? briefAsOf(url, asOf) : fetchText(url)));
}

/** A brief in every savepoint's page would make the site quadratic, so the code and data are fetched on a click. */
async function briefAsOf(url: string, asOf: string): Promise<string> {
  const [{ resumeBrief }, project] = await Promise.all([
    import('../../../reports/brief/brief.js'),
    fetchJson<ProjectRecord>(url),
  ]);
  return resumeBrief(project, { asOf });
}
