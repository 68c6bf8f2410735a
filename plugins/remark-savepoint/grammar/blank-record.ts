import type { SavepointRecord } from '../record.js';

export function blankRecord(kind: SavepointRecord['kind'], headline: string): SavepointRecord {
  return {
    kind,
    headline,
    headlineIsDerived: false,
    body: null,
    context: null,
    timestamp: null,
    timestampIsZoneless: false,
    project: null,
    category: null,
    function: null,
    keywords: [],
    importance: null,
    confidence: null,
    influence: null,
    protocolVersion: null,
    name: null,
    supersedes: null,
    publish: true,
    extra: {},
    lines: [],
  };
}
