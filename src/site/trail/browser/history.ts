/** Consecutive changes of one kind share one history entry, so that Back undoes a whole walk or a whole pan. */
export type HistoryGroup = 'moving' | 'stepping' | 'dating';

/** Safari throws after 100 writes in 10 seconds, which a held key would reach. */
const WRITE_INTERVAL_MS = 120;

let currentGroup: HistoryGroup | undefined;
let unwritten: string | undefined;
let timer: number | undefined;
let place: number | undefined;

/** Puts a query string in the address bar. */
export function record(search: string, group?: HistoryGroup): void {
  const continues = group !== undefined && group === currentGroup;
  if (continues) {
    unwritten = search;
    if (timer === undefined) writeThrottled();
    return;
  }
  place = undefined;
  writeNow();
  if (search === location.search) return;
  currentGroup = group;
  history.pushState(null, '', location.pathname + search);
}

/** Call before leaving the page, so that Back returns to what was last seen. */
export function writeNow(): void {
  history.replaceState({ place: scrollY }, '', location.pathname + (unwritten ?? location.search));
  unwritten = undefined;
}

/** Call after Back or Forward, so that the next change adds a history entry and does not replace this one. */
export function endHistoryGroup(): void {
  currentGroup = undefined;
  unwritten = undefined;
  place = history.state?.place;
}

/** The list arrives after the browser has tried to scroll back to where the reader was, so that is done again. */
export function restorePlace(): void {
  if (place !== undefined) scrollTo(0, place);
  place = undefined;
}

function writeThrottled(): void {
  timer = unwritten === undefined ? undefined : window.setTimeout(writeThrottled, WRITE_INTERVAL_MS);
  writeNow();
}
