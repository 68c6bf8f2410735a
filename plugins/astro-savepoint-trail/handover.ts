// The host's Astro bundles the pages apart from the integration, so the two share no module. The pages ask for their
// site by message, which also keeps what was read out of the bundle.
import { BroadcastChannel } from 'node:worker_threads';
import type { Snapshot } from '../../src/core/snapshot.js';
import type { Audit } from '../../src/reports/audit/audit.js';
import type { Hosting } from '../../src/site/site.js';

interface Handover {
  snapshot: Omit<Snapshot, 'audit'>;
  audit: Audit;
  hosting: Hosting;
}

const REQUEST = 'request';

/** Answers each request with the snapshot that `read` gives then, or with its failure. Returns a way to stop. */
export function offerSite(name: string, read: () => Promise<Snapshot>, hosting: Hosting): () => void {
  async function handover(): Promise<Handover> {
    const { settings, archive, trail, audit } = await read();
    return { snapshot: { settings, archive, trail }, audit: await audit(), hosting };
  }
  const channel = new BroadcastChannel(name).unref();
  channel.onmessage = async () => channel.postMessage(await handover().catch((error) => error));
  return () => channel.close();
}

export function requestSite(name: string): Promise<Handover> {
  const channel = new BroadcastChannel(name);
  return new Promise<Handover>((resolve, reject) => {
    channel.onmessage = ({ data }) => {
      // A host that renders on several threads has each of them ask.
      if (data === REQUEST) return;
      return data instanceof Error ? reject(data) : resolve(data);
    };
    channel.postMessage(REQUEST);
  }).finally(() => channel.close());
}
