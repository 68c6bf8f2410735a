import { mayHoldTag, mayOpenWithSavepoint } from './candidates.js';
import { cleanText } from './clean-text.js';
import { decodeChunks } from './encoding.js';
import { isSideFile, type ProseKind } from './kinds.js';
import type { Input, Reading } from './reading.js';

export async function readProse(input: Input, kind: ProseKind | 'other', reading: Reading): Promise<void> {
  let raw = '';
  for await (const text of decodeChunks(input.open())) raw += text;
  const text = cleanText(raw);
  if (kind === 'other' || isSideFile(input.name) || !(mayHoldTag(text) || mayOpenWithSavepoint(text))) return;
  reading.contents.transcripts.push({
    format: kind,
    path: reading.path,
    name: null,
    lineage: [],
    document: { project: null, draft: false },
    entries: [{ id: '0', parent: null, role: 'note', text, time: null, marks: [{ offset: 0, line: 1 }] }],
  });
}
