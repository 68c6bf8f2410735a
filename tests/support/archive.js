// Writes the small notes and logs that tests read.

/** A clean 3.2 tag. A field set to null is left out. */
export function tag(headline, fields = {}) {
  const defaults = {
    protocol_version: '3.2',
    category: 'design',
    function: 'declaration',
    timestamp: '2026-03-14T09:30:00Z',
  };
  const lines = Object.entries({ ...defaults, ...fields })
    .filter(([, value]) => value !== null)
    .map(([key, value]) => `  ${key}:${value}`);
  return ['<Savepoint', ...lines, `  # ${headline}`, '/>'].join('\n');
}

/**
 * A Claude Code log whose turns alternate, the user first. A turn is its text, or an object with `text` or
 * `content`, and any of `role`, `parent` (an earlier turn's index) and `record` (more keys for its line).
 */
export function claudeLog(
  turns,
  { session = 'session', cwd = '/srv/work/garden', title, start = '2026-03-14T09:00:00Z' } = {},
) {
  const uuid = (index) => (index < 0 ? null : `${session}-0000-4000-8000-${String(index).padStart(12, '0')}`);
  const records = turns.map((turn, index) => {
    const given = typeof turn === 'string' ? { text: turn } : turn;
    const {
      text,
      content = [{ type: 'text', text }],
      role = index % 2 ? 'assistant' : 'user',
      parent = index - 1,
    } = given;
    return {
      type: role,
      uuid: uuid(index),
      parentUuid: uuid(parent),
      sessionId: session,
      cwd,
      timestamp: new Date(Date.parse(start) + index * 1000).toISOString(),
      message: { id: `message-${uuid(index)}`, role, content },
      ...given.record,
    };
  });
  if (title) records.push({ type: 'custom-title', sessionId: session, customTitle: title });
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}
