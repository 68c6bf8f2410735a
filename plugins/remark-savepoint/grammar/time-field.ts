import type { TagRule } from './rules.js';
import { isAmbiguousDate, readTimestamp } from './timestamp.js';
import { bareValue, isTimePlaceholder } from './values.js';

interface TimeField {
  timestamp: string | null;
  timestampIsZoneless: boolean;
  departure: TagRule | null;
}

export function readTimeField(written: string | undefined): TimeField {
  const time = readTimestamp(bareValue(written ?? ''));
  if (time) {
    const departure = time.zoneless ? 'loose-timestamp' : null;
    return { timestamp: time.timestamp, timestampIsZoneless: time.zoneless, departure };
  }
  return { timestamp: null, timestampIsZoneless: false, departure: written ? whyUnread(written) : null };
}

function whyUnread(written: string): TagRule {
  if (isTimePlaceholder(written)) return 'tag-template';
  return isAmbiguousDate(bareValue(written)) ? 'ambiguous-timestamp' : 'unreadable-timestamp';
}
