import type { ServerResponse } from 'node:http';

/** Tells open pages the site's version, as server-sent events. */
export class Changes {
  readonly #pages = new Set<ServerResponse>();
  #version = '';

  subscribe(response: ServerResponse): void {
    response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' });
    response.write(`data: ${this.#version}\n\n`);
    this.#pages.add(response);
    response.once('close', () => this.#pages.delete(response));
  }

  publish(version = ''): void {
    this.#version = version;
    for (const page of this.#pages) page.write(`data: ${version}\n\n`);
  }
}
