// No Node imports: the browser uses the same words.

import { shortened, spaced } from '../../common/wording.js';
import type { Savepoint } from '../../trail/types.js';
import { isolated } from './direction.js';

export function functionLabel(savepoint: Pick<Savepoint, 'function' | 'kind'>): string {
  return isolated(shortened(spaced(savepoint.function ?? savepoint.kind), 60));
}

/** Real headlines run to whole paragraphs, and those are set smaller. */
export function headlineSize(headline: string): 'long' | 'medium' | undefined {
  return headline.length > 170 ? 'long' : headline.length > 85 ? 'medium' : undefined;
}
