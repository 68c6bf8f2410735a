// A facet edits the query's text, so that the box always says all that is being asked.

import { formatCount, shortened, spaced } from '../../../common/wording.js';
import type { Answer } from '../../../search/answer.js';
import { narrow } from '../../../search/exact.js';
import { countValues, type FacetValue, isAlternative, valueKey } from '../../../search/filters.js';
import { type Field, type Query, without, writeFilter } from '../../../search/query.js';
import { statusWords } from '../../../trail/labels.js';
import { create } from '../../shared/browser/dom.js';

const FACETS = ['project', 'status', 'function', 'category', 'importance'] as const;
const VALUES_ON_SHOW = 6;
const MAX_VALUES = 60;

/** @param opened The facets whose longer lists are open. */
export function facetGroups({ query, unfiltered }: Answer, opened: Set<string>): HTMLElement[] {
  return FACETS.flatMap((field) => {
    // A facet's own choices do not narrow it, so that another value can be added.
    const chosen = query.filters.filter((filter) => filter.field === field && isAlternative(filter));
    const others = query.filters.filter((filter) => !chosen.includes(filter));
    const cards = narrow(unfiltered, { ...query, filters: others }).map(({ card }) => card);
    const buttons = countValues(cards, field).map((value) => buttonOf(field, value, query));
    if (buttons.length === 0) return [];

    const isOnShow = (button: HTMLElement, index: number) => index < VALUES_ON_SHOW || button.ariaPressed === 'true';
    const rest = buttons.filter((button, index) => !isOnShow(button, index)).slice(0, MAX_VALUES);
    const group = create('fieldset', {}, create('legend', { className: 'label' }, field), ...buttons.filter(isOnShow));
    if (rest.length > 0) group.append(moreOf(field, rest, opened));
    return group;
  });
}

function buttonOf(field: Field, { value, count }: FacetValue, query: Query): HTMLElement {
  const chosen = query.filters.filter(
    (filter) => filter.field === field && !filter.isExcluded && valueKey(filter.value) === valueKey(value),
  );
  const label = field === 'status' ? statusWords(value) : shortened(spaced(value), 60);
  const button = create(
    'button',
    { type: 'button', name: writeFilter(field, value) },
    create('span', { dir: 'auto' }, label),
    ' ',
    create('span', { className: 'quiet' }, formatCount(count)),
  );
  button.setAttribute('aria-pressed', String(chosen.length > 0));
  const rest = without(query, chosen);
  button.dataset.query = chosen.length > 0 ? rest : `${closed(rest)} ${button.name}`;
  return button;
}

/** A quote left open would pair up with the one in a filter that is added after it. */
function closed(text: string): string {
  return (text.match(/["“”„]/g)?.length ?? 0) % 2 ? text.replace(/["“”„](?=[^"“”„]*$)/, '') : text;
}

function moreOf(field: Field, buttons: HTMLElement[], opened: Set<string>): HTMLElement {
  const summary = create('summary', {}, `${buttons.length} more`);
  const details = create('details', { open: opened.has(field) }, summary, ...buttons);
  details.addEventListener('toggle', () => (details.open ? opened.add(field) : opened.delete(field)));
  return details;
}
