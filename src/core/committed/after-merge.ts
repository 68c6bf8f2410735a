// Git merges by keeping the lines of both sides, which can put back what one side had taken out.
import { resolve } from 'node:path';
import type { Archive } from '../../archive/types.js';
import { resolveEvenIfEmpty, type Settings } from '../../config/settings.js';
import { isDetached } from '../../store/location.js';

/** Takes that text out again, by the configuration alone and not by this run's flags. The finding stays only if it did. */
export async function settleMerge(archive: Archive, { root, configPath, configFiles, isHosted }: Settings) {
  if (!archive.findings.some(({ rule }) => rule === 'merged-back')) return;
  const { updateCommitted } = await import('./update.js');
  const mayWrite = !isHosted && configFiles.includes(configPath) && !isDetached(root);
  // A file that cannot be written must not stop a command that only reads, and is still warned of.
  const changed = mayWrite
    ? await updateCommitted(resolveEvenIfEmpty({ config: configPath }, root)).catch(() => [])
    : [];
  archive.findings = archive.findings.filter(
    ({ rule, path }) =>
      rule !== (changed.some((one) => one === resolve(path ?? '')) ? 'withheld-after-collecting' : 'merged-back'),
  );
}
