import { unwatchFile, watchFile } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Sources } from '../chats/types.js';
import { watchSources } from '../chats/watch.js';
import { oneAtATime } from '../common/one-at-a-time.js';
import { addedNoteIn } from '../config/default-sources.js';
import { REVIEW_KEYS } from '../config/schema.js';
import type { Settings } from '../config/settings.js';

export interface Listener {
  /** Called for the first reading too, and never while an earlier call is at work. */
  onChange(sources: Sources, settings: Settings): Promise<void>;
  /** A later reading failed, and the listener keeps what it had. */
  onError(error: Error): void;
}

/** The first two are for a caller that has just written a file. They resolve once the listener has seen it. */
export interface Follower {
  readConfiguration(): Promise<void>;
  readSources(): Promise<void>;
  close(): void;
}

/** Two files are polled, since they may not exist yet and editors replace them by renaming. */
const POLL_MS = 250;

/** Reads the configuration and the sources, and again whenever either changes. */
export async function followArchive(readSettings: () => Settings, { onChange, onError }: Listener): Promise<Follower> {
  let settings = readSettings();
  let watcher: { close(): void } | undefined;
  let sources: Sources;
  let shown: { sources: Sources; settings: Settings } | undefined;
  const inTurn = oneAtATime();

  async function show(): Promise<void> {
    if (shown?.sources === sources && isDeepStrictEqual(shown.settings, settings)) return;
    const next = { sources, settings };
    await onChange(sources, settings);
    shown = next;
  }

  async function read(always: boolean): Promise<void> {
    const next = readSettings();
    if (always || !isDeepStrictEqual(withoutChoices(next), withoutChoices(settings))) {
      const started = await watchSources(next, (changed) => changed.then(take).catch(onError));
      watcher?.close();
      [watcher, sources] = [started, started.initial];
    }
    settings = next;
    await show();
  }

  function take(changed: Sources): Promise<void> {
    sources = changed;
    return inTurn(show);
  }

  const polled = [settings.configPath, addedNoteIn(settings.root)];
  const readConfiguration = () => inTurn(() => read(false));
  const onPoll = () => readConfiguration().catch(onError);
  const close = () => {
    for (const path of polled) unwatchFile(path, onPoll);
    watcher?.close();
  };

  for (const path of polled) watchFile(path, { interval: POLL_MS, persistent: false }, onPoll);
  try {
    await inTurn(() => read(true));
  } catch (error) {
    close();
    throw error;
  }
  return { readConfiguration, readSources: () => inTurn(() => read(true)), close };
}

/** An owner changes these many times a minute while reviewing, and no file needs reading again for them. */
function withoutChoices(settings: Settings) {
  return Object.entries(settings).filter(([key]) => !REVIEW_KEYS.some((known) => known === key));
}
