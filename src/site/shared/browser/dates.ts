import { createDates } from '../dates.js';

/** Not in page.ts, which every page loads. */
export const dates = createDates(document.documentElement.dataset.timezone ?? 'UTC');
