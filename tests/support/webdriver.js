// Enough of W3C WebDriver for one journey. Playwright drives only its own builds of Firefox and WebKit.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect } from '@playwright/test';
import { folderWith } from './files.js';

const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';

/** For each browser, the command that starts its driver on a port, and what to ask that for. */
export const BROWSERS = {
  Firefox: {
    command: (port) => ['geckodriver', '--port', port, '--websocket-port', '0'],
    capabilities: { 'moz:firefoxOptions': { args: ['-headless'] } },
  },
  WebKit: {
    command: (port) => ['xvfb-run', '-a', '-s', '-screen 0 1440x1000x24', 'WebKitWebDriver', `--port=${port}`],
    capabilities: {},
  },
};

export async function startBrowser(name) {
  const port = await freePort();
  const [command, ...args] = BROWSERS[name].command(port);
  // A home of its own, so that no profile or download is left in the user's.
  const driver = spawn(command, args, { stdio: 'ignore', detached: true, env: { ...process.env, HOME: folderWith() } });
  await once(driver, 'spawn');

  async function send(path, body, method = body ? 'POST' : 'GET') {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok)
      throw new Error(`${name} refused ${path} ${JSON.stringify(body)}: ${value.error}. ${value.message}`);
    return value;
  }
  const stop = () => process.kill(-driver.pid);
  try {
    await expect(() => send('/status')).toPass({ timeout: 30_000 });
    const { sessionId } = await send('/session', { capabilities: { alwaysMatch: BROWSERS[name].capabilities } });
    return await pageOf((path, ...rest) => send(`/session/${sessionId}${path}`, ...rest), stop);
  } catch (error) {
    stop();
    throw error;
  }
}

async function pageOf(send, stop) {
  await send('/timeouts', { implicit: 20_000 });
  await send('/window/rect', { width: 1400, height: 950 });
  const find = async (value) => `/element/${(await send('/element', { using: 'css selector', value }))[ELEMENT]}`;
  const run = (script, ...args) => send('/execute/sync', { script: `return (${script})(...arguments)`, args });
  return {
    run,
    open: (url) => send('/url', { url }),
    click: async (selector) => send(`${await find(selector)}/click`, {}),
    type: async (selector, text) => send(`${await find(selector)}/value`, { text }),
    /** An assertion on the text of all that matches, which waits for it. */
    expectText: (selector) =>
      expect.poll(() =>
        run((all) => Array.from(document.querySelectorAll(all), (one) => one.textContent).join('\n'), selector),
      ),
    screenshot: async () => Buffer.from(await send('/screenshot'), 'base64'),
    close: () => send('', undefined, 'DELETE').finally(stop),
  };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return String(port);
}
