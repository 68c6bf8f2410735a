import { fetchText } from '../../shared/browser/fetch.js';
import { barPart, reviewUrl } from './server.js';

const EVERY_MS = 1500;

/** A broken configuration makes no new site, so no event tells of it. */
export function watchForProblems(): void {
  const shown = barPart('problem');
  setInterval(async () => {
    if (document.hidden) return;
    const problem = await fetchText(`${reviewUrl}problem`).catch(() => 'The server does not answer. Is it running?');
    // An alert is read out each time that it is set.
    if (problem !== shown.textContent) shown.textContent = problem;
  }, EVERY_MS);
}
