// What goes into the making of an archive: the owner's rules, one run's options, and the sources that were found.
import type { OwnLogs, Sources } from '../chats/types.js';
import type { ExcludeRules, FindOptions, FoundFiles } from '../files/types.js';
import type { Entry } from '../store/entries.js';

/** From least text to most. */
export const CONTEXT_LEVELS = ['none', 'excerpt', 'full'] as const;
export type ContextLevel = (typeof CONTEXT_LEVELS)[number];

export const LINK_TYPES = ['revises', 'drifts-from', 'answers', 'builds-on'] as const;
export type LinkType = (typeof LINK_TYPES)[number];

export const EDITABLE_FIELDS = ['headline', 'context', 'timestamp', 'project', 'keywords', 'function'] as const;
export type EditableField = (typeof EDITABLE_FIELDS)[number];
/** The others are needed, or are inferred where a tag lacks them. */
export const REMOVABLE_FIELDS = ['context', 'keywords'] as const;

/** An empty value overrides nothing, and null removes the field. */
export interface Edit extends Partial<Record<'headline' | 'timestamp' | 'project' | 'function', string | undefined>> {
  context?: string | null | undefined;
  contextBy?: 'model' | undefined;
  /** A list, or one text with commas. */
  keywords?: string | string[] | null | undefined;
  /** For each field in which the copies disagree, the mark of the value that stands. */
  copies?: Record<string, string> | undefined;
}

/** One configuration's phrases to mask, and the text that it never masks. */
export interface MaskList {
  mask: string[];
  unmask: string[];
}

/** What one configuration withholds, masks and edits. */
export interface Rules extends ExcludeRules, MaskList {
  /** The files that say so. */
  configFiles: string[];
  /** Set for those of the trail that this repository has joined, which are mostly about other savepoints. */
  isJoined?: true;
  /** Set for a repository that has joined a trail. All that binds it is in force, so its store may be read. */
  isMember?: true;
  /** Those of these rules that only another git branch has. */
  inherited?: Omit<Rules, 'configFiles'> | undefined;
  hide: string[];
  keep: string[];
  dismissed: string[];
  confirmed: string[];
  edits: Record<string, Edit>;
  projects: {
    include: string[];
    exclude: string[];
    keep: string[];
    aliases: Record<string, string>;
    assign: { project: string; path?: string; title?: string; id?: string; ifUnfiled?: boolean }[];
  };
}

/** What the trail's configuration and one run's options ask of a reading. */
export interface ReadingSettings extends FindOptions, Rules {
  others: Rules[];
  /** Files of the trail that were not asked for. They are read only to learn which decisions they replace. */
  unlisted: string[];
  /** These three narrow one run, and take nothing out of a committed file. */
  onlyProjects: string[];
  /** A year, a month, a day or a UTC time. Both ends are included. */
  since: string | undefined;
  until: string | undefined;
  sourceUrl: string | undefined;
  /** What is deleted from these folders leaves the trail. */
  hostSources: string[];
  ownLogs?: OwnLogs | undefined;
  /** For an assistant: the only savepoints that it is shown, and those of them whose talk it is not. */
  served?: { ids: string[]; withoutTalk: string[] } | undefined;
  links: { from: string; to: string; type: LinkType | 'none' }[];
}

/** For work that must see the whole trail, whatever one run was narrowed to. */
export function unfiltered<Given extends ReadingSettings>(settings: Given): Given {
  return { ...settings, unlisted: [], onlyProjects: [], since: undefined, until: undefined };
}

export interface ArchiveSettings extends ReadingSettings {
  context: ContextLevel;
  /** Whether a tag with no words may take its headline from the text beside it. */
  infersHeadlines: boolean;
  /**
   * `owner` adds whatever the owner could publish by changing the configuration. `whole` is for the store: what a
   * collected file would hold if nothing were withheld, masked or edited.
   */
  view: 'public' | 'owner' | 'whole';
  cache: boolean;
  /** Whether what was taken out of a collected file is read back in. */
  restores: boolean;
  /** Of this trail and of the others that bind, with absolute paths. */
  state: Entry[];
}

export interface FoundInTrail extends FoundFiles {
  /** Of the configurations in `configuredFolders`. */
  rules: Rules[];
  /** The folders of the trails whose secret rules this machine lacks. */
  lackingSecrets: string[];
}

export interface TrailSources extends Sources {
  found: FoundInTrail;
}
