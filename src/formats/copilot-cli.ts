import { type Fields, fieldsOf, isFields, stringOf } from '../common/json.js';
import { elementRemover, withoutInjected } from './shared/injected.js';
import { attachmentsIn, marksAt, SILENCE, speech } from './shared/messages.js';
import { timeOf } from './shared/time.js';
import type { Log, Speech, StreamedFormat } from './types.js';

const withoutContext = elementRemover(['skill-context', 'system_notification', 'current_datetime', 'reminder']);

export const copilotCli: StreamedFormat = {
  name: 'copilot-cli',
  tool: 'GitHub Copilot CLI',
  places: ['$COPILOT_HOME/session-state', '~/.copilot/session-state'],
  recognises: ({ type, data, ...rest }) =>
    /^(?:session|user|assistant)\.\w+$/.test(stringOf(type) ?? '') && isFields(data) && 'timestamp' in rest,
  sharedIds: ({ type, data }) => (type === 'session.start' ? [stringOf(fieldsOf(data).sessionId)] : []),
  open() {
    const log: Log = { messages: [], session: null, leaf: null };
    /** For each event, the last message before it, to which a rewind goes back. */
    const before = new Map<unknown, string | null>();
    return {
      messages: log.messages,
      add(event, { line }) {
        const { sessionId, context, title, upToEventId } = fieldsOf(event.data);
        const [id, parent] = [stringOf(event.id) ?? `#${before.size}`, log.leaf ?? null];
        if (before.has(id)) return;
        before.set(id, parent);
        if (event.type === 'session.start')
          [log.session, log.folder] = [stringOf(sessionId), stringOf(fieldsOf(context).cwd)];
        if (event.type === 'session.title_changed') log.title = stringOf(title);
        if (event.type === 'session.snapshot_rewind' && before.has(upToEventId)) log.leaf = before.get(upToEventId);

        const said = speechOf(event);
        if (!said.role) return;
        log.messages.push({ id, parent, ...said, time: timeOf(event.timestamp), marks: marksAt(line) });
        log.leaf = id;
      },
      finish: () => log,
    };
  },
};

function speechOf({ type, agentId, data }: Fields): Speech {
  const { content, parentToolCallId, isAutopilotContinuation, source, attachments } = fieldsOf(data);
  if (agentId || parentToolCallId || typeof content !== 'string') return SILENCE;
  if (type === 'assistant.message') return speech('assistant', withoutInjected(content));
  const isInjected = isAutopilotContinuation || /^(?:skill-|agent-|system)/.test(stringOf(source) ?? '');
  if (type !== 'user.message' || isInjected || /^\s*<skill-context/.test(content)) return SILENCE;
  return speech('user', withoutContext(withoutInjected(content)), attachmentsIn(attachments));
}
