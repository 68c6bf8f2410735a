/** Reloads the page when `serve` has a newer site. */
export function start(element: HTMLElement): void {
  let events: EventSource | undefined;
  // A browser allows few connections to one server, so a hidden tab gives its own up.
  const follow = () => {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(element.dataset.live ?? '');
    events.onmessage = ({ data }) => data !== element.dataset.version && location.reload();
  };
  document.addEventListener('visibilitychange', follow);
  follow();
}
