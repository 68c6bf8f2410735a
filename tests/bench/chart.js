// How soon the trail is drawn, and how smoothly it pans.

/** Presses of the zoom button before each pan. Cells give way to marks on the way in, and marks cost more to draw. */
const ZOOM_STEPS = [1, 2, 2];
const FRAMES = 120;

/**
 * `firstDrawMs` runs from the start of navigation to the frame after the first screen has its marks and its words.
 * `framesPerSecond` is the worst of three drags, at 2, 8 and 32 times the opening zoom.
 */
export async function measureChart(page, siteUrl) {
  await page.addInitScript(watchFirstDraw);
  await page.goto(`${siteUrl.replace(/\/?$/, '/')}trail/`);
  const firstDrawMs = await (await page.waitForFunction(() => window.firstDrawMs)).jsonValue();

  const rates = [];
  for (const presses of ZOOM_STEPS) {
    for (let press = 0; press < presses; press++) await page.locator('[name="zoom-in"]').dispatchEvent('click');
    const { rate, hasMoved } = await page.evaluate(dragForFrames, FRAMES);
    if (!hasMoved) throw new Error('Dragging did not pan the trail, so its frame rate would mean nothing.');
    rates.push(rate);
  }
  return { firstDrawMs, framesPerSecond: Math.min(...rates) };
}

function watchFirstDraw() {
  const observer = new MutationObserver(() => {
    observer.disconnect();
    requestAnimationFrame(() => {
      window.firstDrawMs = performance.now();
    });
  });
  observer.observe(document, { subtree: true, attributeFilter: ['data-drawn'] });
}

/** The events are made in the page, one for each frame, so that the driver's round trips are not what is measured. */
async function dragForFrames(frames) {
  const plot = document.querySelector('.chart-plot');
  const rows = document.querySelector('.chart-rows');
  const { left, width } = plot.getBoundingClientRect();
  const nextFrame = () => new Promise(requestAnimationFrame);
  const send = (type, frame) => {
    const clientX = left + width * (0.55 - (0.4 * frame) / frames);
    plot.dispatchEvent(new MouseEvent(type, { clientX, clientY: innerHeight / 2, bubbles: true, view: window }));
  };

  await nextFrame();
  const before = rows.innerHTML;
  send('mousedown', 0);
  const start = await nextFrame();
  let end = start;
  for (let frame = 1; frame <= frames; frame++) {
    send('mousemove', frame);
    end = await nextFrame();
  }
  send('mouseup', frames);
  // D3 swallows the click that would follow a drag, until the next task.
  await new Promise((resolve) => setTimeout(resolve));
  return { rate: (frames * 1000) / (end - start), hasMoved: rows.innerHTML !== before };
}
