// Taking a choice back can publish more than it names: a rule may have filed later tags under an excluded project too.

import { type TrailSources, unfiltered } from '../../archive/settings.js';
import type { ArchivedSavepoint } from '../../archive/types.js';
import { TrailError } from '../../common/errors.js';
import { counted, formatCount } from '../../common/wording.js';
import { mergeConfigs } from '../../config/file.js';
import { rulesOf, withOtherBranches } from '../../config/rules.js';
import type { Settings } from '../../config/settings.js';
import { archiveSettings } from '../archive-settings.js';
import { archiveFrom } from '../snapshot.js';
import { configIn, ownFilesOf } from './config-files.js';
import { quoted } from './describe.js';
import type { Rewrite } from './rewrites.js';

/** The owner may send the request again with these ids. */
export class WouldPublish extends TrailError {
  readonly ids: string[];

  constructor(savepoints: ArchivedSavepoint[]) {
    const { length } = savepoints;
    super(
      `Nothing was changed, because that would publish ${counted(length, 'savepoint')} that ${length === 1 ? 'is' : 'are'} withheld now:`,
      savepoints.map((one, index) => `${length > 1 ? `\n${formatCount(index + 1)}. ` : ''}${quoted(one)}`).join(''),
    );
    this.ids = savepoints.map(({ id }) => id);
  }
}

/** Throws if writing these files would publish any savepoint but the named ones. */
export async function checkPublishesOnly(
  named: string[],
  rewrites: Rewrite[],
  sources: TrailSources,
  settings: Settings,
): Promise<void> {
  const configs = ownFilesOf(settings).map((path) => configIn(path, rewrites.find((one) => one.path === path)?.after));
  const { config } = withOtherBranches(mergeConfigs(configs), settings.root);
  const { hide, keep, dismissed, edits, projects } = rulesOf(config, settings.root);
  const next = { hide, keep, dismissed, edits, projects: { ...settings.projects, assign: projects.assign } };
  // A filter of this run hides nothing from the next build.
  const whole = unfiltered(settings);
  const publishedWith = async (choices: Partial<Settings>) =>
    (await archiveFrom(sources, archiveSettings({ ...whole, ...choices }, sources.found, 'none'))).savepoints;

  const before = new Set((await publishedWith({})).map(({ id }) => id));
  const unnamed = (await publishedWith(next)).filter(({ id }) => !before.has(id) && !named.includes(id));
  if (unnamed.length > 0) throw new WouldPublish(unnamed);
}
