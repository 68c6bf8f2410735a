// What the readers' results carry only so that released ids keep their meaning. Only this folder uses them.

export interface ReleasedSpeech {
  /** The words that the first release read here, if they were others. Empty if it saw no message. */
  firstRead?: string | undefined;
  /** Its text as the releases decoded it, in a file with a bad byte. */
  misdecoded?: string | undefined;
  /** True when the releases read no time for it. */
  wasUndated?: true;
}

export interface ReleasedLog {
  /** The messages that a release listed under another id. */
  movedMessages?: [formerId: string, id: string][];
  /** True when the releases did not find its working folder. */
  hadNoFolder?: boolean;
}

export interface ReleasedDocument {
  /** The project in the first block of its front matter, which is the only block that the releases read. */
  projectForIds?: string | null;
}

export interface ReleasedRecord {
  /** What its id was made of in the second release, if that took it for a record. */
  former?: { title: string; date: string | null } | undefined;
}

export interface ReleasedMessage {
  /** The words in which the first release read its tags, if they were others. */
  formerText?: string;
}

export interface ReleasedConversation extends Pick<ReleasedLog, 'movedMessages'> {
  /** By a message's id, the conversations that a release had it in, if those were others. */
  formerConversations?: Record<string, string[]>;
  /** The project as the first release gave it. A checkpoint's id is made from it. */
  projectForIds: string | null;
}
