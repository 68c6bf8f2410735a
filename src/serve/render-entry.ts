// Astro bundles this file with the pages. `serve` imports the result.
import { createApp } from 'astro/app/entrypoint';

const app = createApp({ streaming: false });

export function render(request: Request): Promise<Response> {
  return app.render(request);
}
