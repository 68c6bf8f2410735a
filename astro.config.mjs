import { defineConfig } from 'astro/config';
import trail from 'savepoint-trail/astro';
import { sampleOptions } from './lib/src/config/sample.js';

export default defineConfig({ integrations: [trail(sampleOptions)] });
