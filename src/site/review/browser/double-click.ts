// A settled item gives way to the next, so the second click of a double one would settle that too. The browser counts
// only quick clicks as one, and the page may have been loaded again between the two.
const KEY = 'savepoint-trail:review-click';
/** The slowest double click that a desktop can be set to. */
const SLOWEST_MS = 900;
/** A finger lands less exactly than a pointer. */
const NEAR_PX = 12;

export function ignoreSecondClicks(): void {
  document.addEventListener(
    'click',
    (event) => {
      // A click made with the keyboard has `detail` 0 and no coordinates.
      if (event.detail === 0 || !(event.target instanceof Element)) return;
      const click = { x: event.screenX, y: event.screenY, time: performance.timeOrigin + event.timeStamp };
      const last: typeof click | null = JSON.parse(sessionStorage.getItem(KEY) ?? 'null');
      if (last && click.time - last.time < SLOWEST_MS && Math.hypot(click.x - last.x, click.y - last.y) < NEAR_PX) {
        event.preventDefault();
        event.stopImmediatePropagation();
      } else if (
        event.target.closest('button[data-change], form[data-change] button, .review-bar button, dialog button')
      ) {
        sessionStorage.setItem(KEY, JSON.stringify(click));
      }
    },
    { capture: true },
  );
}
