// The button that turns on search by meaning. Nothing of the model is fetched until it is pressed.
import { attempt } from '../../../common/errors.js';
import type { Closenesses } from '../../../search/closest/fuse.js';
import { type MeaningFiles, SEARCH_FOLDER } from '../../../search/index-format.js';
import { find } from '../../shared/browser/dom.js';
import { announce, urls } from '../../shared/browser/page.js';
import type { MeaningRequest, Reply } from './meaning-worker.js';

/** The choice lasts as long as the tab, so that Back from a result shows the same list. */
const CHOICE = `savepoint-trail:meaning:${urls.root}`;

/** @param onChange Called with a way to compare when meaning is on, and with nothing when it is off again. */
export function offerMeaning(page: HTMLElement, files: MeaningFiles, onChange: (compare?: Closenesses) => void): void {
  const button = find<HTMLButtonElement>('[data-part="meaning"] button', page);
  const status = find('[data-part="meaning"] span', page);
  const megabytes = (bytes: number) => Math.round(bytes / 1e6);
  let worker: Worker | undefined;

  function turnOff(message = ''): void {
    worker?.terminate();
    worker = undefined;
    attempt(() => sessionStorage.removeItem(CHOICE));
    button.textContent = `Search by meaning too (${megabytes(files.bytes)} MB)`;
    status.textContent = message;
    if (message) announce(message);
  }

  async function turnOn(): Promise<void> {
    const started = new Worker(new URL('./meaning-worker.js', import.meta.url), { type: 'module' });
    const waiting: ((closenesses: number[]) => void)[] = [];
    const ask = (request: MeaningRequest) =>
      new Promise<number[]>((resolve) => {
        waiting.push(resolve);
        started.postMessage(request);
      });
    const fail = (reason: string) => {
      turnOff(`The model could not be loaded. ${reason} Check your connection and try again. Words still work.`);
      onChange();
    };
    started.onerror = () => fail('Its script did not start.');
    started.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ('bytes' in data) status.textContent = `Loading: ${megabytes(data.bytes)} of ${megabytes(files.bytes)} MB`;
      else if ('failure' in data) fail(data.failure);
      else waiting.shift()?.(data.closenesses);
    };

    worker = started;
    button.textContent = 'Search by words alone';
    status.textContent = 'Loading…';
    await ask({ folder: new URL(urls.file(`${SEARCH_FOLDER}/`), location.href).href, files });
    attempt(() => sessionStorage.setItem(CHOICE, 'on'));
    status.textContent = 'Meaning is on. The model runs in this browser.';
    announce(status.textContent);
    onChange((text) => ask({ text }));
  }

  button.addEventListener('click', () => {
    if (!worker) return turnOn();
    turnOff();
    return onChange();
  });
  if (attempt(() => sessionStorage.getItem(CHOICE))) turnOn();
  else turnOff();
  find('[data-part="meaning"]', page).hidden = false;
}
