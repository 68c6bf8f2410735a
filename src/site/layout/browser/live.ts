const RETRY_MS = 500;

/** Reloads the page when `serve` has a newer site, unless a `site-change` listener takes that over. */
export function start(element: HTMLElement): void {
  let { version } = element.dataset;
  let events: EventSource | undefined;
  let timer: number | undefined;
  let typedIn: Element | undefined;

  // A form's own button counts, since the focus is on it for a moment before it is pressed.
  const isTyping = () =>
    document.querySelector('dialog[open]') || (typedIn?.closest('form') ?? typedIn)?.contains(document.activeElement);

  function update(): void {
    clearTimeout(timer);
    if (isTyping()) timer = window.setTimeout(update, RETRY_MS);
    else if (document.dispatchEvent(new Event('site-change', { cancelable: true }))) location.reload();
  }

  // A browser allows few connections to one server, so a hidden tab closes its connection.
  function follow(): void {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(element.dataset.live ?? '');
    events.onmessage = ({ data }) => {
      if (data === version) return;
      version = data;
      update();
    };
  }

  document.addEventListener('input', ({ target }) => {
    if (target instanceof Element && target.matches('textarea, input:not([type="checkbox"], [type="range"])'))
      typedIn = target;
  });
  document.addEventListener('visibilitychange', follow);
  follow();
}
