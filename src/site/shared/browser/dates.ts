import { createDates } from '../dates.js';

/** This is kept out of page.ts, so that pages with no dates to show do not load it. */
export const dates = createDates(document.documentElement.dataset.timezone ?? 'UTC');
