// A savepoint's page loads only this much, until its Save Point button is pressed or a Save Point opens it.
const load = () => import('./savepoint-page.js');

export function start(button: HTMLElement): void {
  button.addEventListener('click', async () => (await load()).save(button));
  if (location.search) load().then(({ reportRestoring }) => reportRestoring());
}
