// For each format, writes a chat as its tool would. `texts` alternate between prompts and replies, and `secret` goes
// wherever the tool keeps machinery. Each gives the file's name and its content.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { folderWith } from './files.js';
import { uuid } from './logs.js';
import { jsonl } from './sources.js';

const START = Date.UTC(2026, 0, 2, 3, 4, 5);
const FOLDER = '/srv/atlas';
const pretty = (value) => JSON.stringify(value, null, 1);
const escaped = (text) => text.replaceAll('<', '&lt;').replaceAll('>', '&gt;');

function messagesOf(texts) {
  return texts.map((text, index) => ({
    text,
    id: uuid(`m${index}`),
    parent: index === 0 ? null : uuid(`m${index - 1}`),
    isPrompt: index % 2 === 0,
    role: index % 2 === 0 ? 'user' : 'assistant',
    ms: START + index * 1000,
    iso: new Date(START + index * 1000).toISOString(),
    index,
  }));
}

function exchangesOf(texts) {
  const messages = messagesOf(texts);
  return messages.filter(({ isPrompt }) => isPrompt).map((prompt) => [prompt, messages[prompt.index + 1]]);
}

/** `tables` maps each table's definition to its rows. */
export function fillDatabase(path, tables) {
  const database = new Database(path);
  for (const [table, rows] of Object.entries(tables)) {
    database.exec(`CREATE TABLE ${table}`);
    for (const row of rows) {
      const values = row.map((value) => (value?.constructor === Object ? JSON.stringify(value) : value));
      database.prepare(`INSERT INTO ${table.split('(')[0]} VALUES (${row.map(() => '?')})`).run(values);
    }
  }
  return database;
}

export function sqlite(tables) {
  const path = join(folderWith(), 'a.db');
  fillDatabase(path, tables).close();
  return readFileSync(path);
}

export function cursorRows(texts, secret, more = { workspaceIdentifier: { uri: { fsPath: FOLDER } } }) {
  const bubbles = messagesOf(texts).flatMap(({ id, text, isPrompt, ms }) => [
    {
      bubbleId: id,
      type: isPrompt ? 1 : 2,
      text,
      thinking: { text: secret },
      timingInfo: { clientStartTime: ms + 0.5 },
    },
    { bubbleId: `${id}-tool`, type: 2, capabilityType: 15, text: secret },
  ]);
  const headers = bubbles.map(({ bubbleId, type }) => ({ bubbleId, type }));
  return [
    [`composerData:${uuid('c')}`, { name: 'Grids', fullConversationHeadersOnly: headers, ...more }],
    ...[...bubbles, { bubbleId: 'taken-back', type: 1, text: secret }].map((bubble) => [
      `bubbleId:${uuid('c')}:${bubble.bubbleId}`,
      Buffer.from(JSON.stringify(bubble)),
    ]),
  ];
}

export function openCodeMessages(texts, secret) {
  return messagesOf(texts).map(({ index, role, text, ms }) => {
    const id = `msg_00000000000${index}abcdefgh`;
    const parts = [
      { type: 'reasoning', text: secret },
      { type: 'text', text },
      { type: 'text', text: secret, synthetic: true },
    ];
    return {
      info: { id, role, sessionID: 'ses_1', time: { created: ms }, system: secret },
      parts: parts.map((part, at) => ({ id: `prt_${index}${at}`, sessionID: 'ses_1', messageID: id, ...part })),
    };
  });
}

export function copilotRequests(texts, secret) {
  return exchangesOf(texts).map(([prompt, reply]) => ({
    requestId: `request_${prompt.id}`,
    timestamp: prompt.ms,
    message: { text: prompt.text },
    response: [{ kind: 'thinking', value: secret }, { value: reply.text }],
    result: { metadata: secret },
  }));
}

export const COPILOT_SESSION = { version: 3, sessionId: uuid('s'), creationDate: START, customTitle: 'Grids' };

const takeoutCell = (content, product = 'Gemini Apps') =>
  `<div class="outer-cell mdl-cell"><div class="header-cell"><p>${product}<br></p></div><div class="content-cell mdl-cell">${content}</div><div class="content-cell"><b>Products:</b> PRIVATE</div></div>`;

const labelled = (texts, secret) =>
  `**System:** ${secret}\n\n${messagesOf(texts)
    .map(({ isPrompt, text }) => `**${isPrompt ? 'User' : 'Assistant'}:**\n\n${text}\n\n`)
    .join('')}`;

/** `reader` is the entry in the list of formats, where that is not the conversation's `format`. */
export const WRITERS = {
  'Claude Code': {
    about: { format: 'claude-code', project: 'atlas' },
    write: (texts, secret) => [
      'a.jsonl',
      jsonl(
        messagesOf(texts).map(({ id, parent, role, text, iso }) => ({
          uuid: id,
          parentUuid: parent,
          sessionId: 's',
          cwd: FOLDER,
          timestamp: iso,
          type: role,
          message: {
            content: [
              { type: 'thinking', thinking: secret },
              { type: 'text', text },
            ],
          },
        })),
      ),
    ],
  },
  'Codex CLI': {
    about: { format: 'codex', project: 'atlas' },
    write: (texts, secret) => [
      'a.jsonl',
      jsonl([
        { type: 'session_meta', payload: { id: uuid('s'), cwd: FOLDER, instructions: secret } },
        ...messagesOf(texts).map(({ isPrompt, text, iso }) => ({
          timestamp: iso,
          type: 'event_msg',
          payload: { type: isPrompt ? 'user_message' : 'agent_message', message: text },
        })),
      ]),
    ],
  },
  'Gemini CLI': {
    about: { format: 'gemini-cli', title: 'Grids' },
    write: (texts, secret) => [
      'a.json',
      pretty({
        sessionId: 's',
        projectHash: 'h',
        summary: 'Grids',
        messages: messagesOf(texts).map(({ id, isPrompt, text, iso }) => ({
          id,
          timestamp: iso,
          type: isPrompt ? 'user' : 'gemini',
          thoughts: [secret],
          content: text,
        })),
      }),
    ],
  },
  "Cursor's transcripts": {
    about: { format: 'cursor' },
    isUndated: true,
    write: (texts, secret) => [
      'a.jsonl',
      jsonl(
        messagesOf(texts).map(({ role, text }) => ({
          role,
          message: {
            content: [
              { type: 'tool_use', input: secret },
              { type: 'text', text },
            ],
          },
        })),
      ),
    ],
  },
  "Cursor's database": {
    about: { format: 'cursor', title: 'Grids', project: 'atlas' },
    write: (texts, secret) => [
      'state.vscdb',
      sqlite({
        'ItemTable(key, value)': [['token', 'PRIVATE']],
        'cursorDiskKV(key, value)': cursorRows(texts, secret),
      }),
    ],
  },
  'Copilot in VS Code': {
    about: { format: 'copilot-chat', title: 'Grids' },
    write: (texts, secret) => ['a.json', pretty({ ...COPILOT_SESSION, requests: copilotRequests(texts, secret) })],
  },
  'Copilot in VS Code, as edits': {
    about: { format: 'copilot-chat', title: 'Grids' },
    write: (texts, secret) => [
      'a.jsonl',
      jsonl([
        { kind: 0, v: { ...COPILOT_SESSION, requests: [], inputState: { inputText: secret } } },
        ...copilotRequests(texts, secret).flatMap(({ response, ...request }, index) => [
          { kind: 2, k: ['requests'], v: [{ ...request, response: [{ value: 'Half a' }] }] },
          { kind: 2, k: ['requests', index, 'response'], i: 0, v: response },
        ]),
      ]),
    ],
  },
  'Copilot CLI': {
    about: { format: 'copilot-cli', project: 'atlas' },
    write: (texts, secret) => [
      'events.jsonl',
      jsonl([
        { type: 'session.start', id: uuid('start'), timestamp: '', data: { sessionId: 's', context: { cwd: FOLDER } } },
        ...messagesOf(texts).flatMap(({ id, role, text, iso }) => [
          { type: `${role}.message`, id: `${id}-agent`, timestamp: iso, agentId: 'a', data: { content: secret } },
          { type: `${role}.message`, id, timestamp: iso, data: { content: text, transformedContent: secret } },
        ]),
      ]),
    ],
  },
  "OpenCode's export": {
    about: { format: 'opencode', title: 'Grids', project: 'atlas' },
    write: (texts, secret) => [
      'a.json',
      pretty({ info: { id: 'ses_1', title: 'Grids', directory: FOLDER }, messages: openCodeMessages(texts, secret) }),
    ],
  },
  "OpenCode's database": {
    about: { format: 'opencode', title: 'Grids', project: 'atlas' },
    write(texts, secret) {
      const messages = openCodeMessages(texts, secret);
      return [
        'opencode.db',
        sqlite({
          'session(id, parent_id, directory, title, revert)': [['ses_1', null, FOLDER, 'Grids', null]],
          'message(id, session_id, data)': messages.map(({ info: { id, ...data } }) => [id, 'ses_1', data]),
          'part(id, message_id, session_id, data)': messages.flatMap(({ parts }) =>
            parts.map(({ id, messageID, ...data }) => [id, messageID, 'ses_1', data]),
          ),
        }),
      ];
    },
  },
  "OpenCode's newest table": {
    about: { format: 'opencode' },
    write: (texts, secret) => [
      'opencode.db',
      sqlite({
        'part(id, message_id, session_id, data)': [],
        'session_message(id, session_id, type, data)': openCodeMessages(texts, secret).map(
          ({ info: { id, role, time }, parts }) => [
            id,
            'ses_1',
            role,
            role === 'user' ? { time, text: parts[1].text } : { time, content: parts },
          ],
        ),
      }),
    ],
  },
  ChatGPT: {
    about: { format: 'chatgpt', title: 'Grids' },
    write: (texts, secret) => [
      'conversations.json',
      pretty([
        {
          title: 'Grids',
          mapping: Object.fromEntries(
            messagesOf(texts).map(({ id, parent, role, text, ms }) => [
              id,
              {
                parent,
                message: {
                  author: { role },
                  create_time: ms / 1000,
                  metadata: { secret },
                  content: { content_type: 'text', parts: [text] },
                },
              },
            ]),
          ),
        },
      ]),
    ],
  },
  'Claude.ai': {
    about: { format: 'claude-ai', title: 'Grids' },
    write: (texts, secret) => [
      'conversations.json',
      pretty([
        {
          name: 'Grids',
          chat_messages: messagesOf(texts).map(({ id, isPrompt, text, iso }) => ({
            uuid: id,
            sender: isPrompt ? 'human' : 'assistant',
            created_at: iso,
            content: [
              { type: 'thinking', thinking: secret },
              { type: 'text', text },
            ],
          })),
        },
      ]),
    ],
  },
  DeepSeek: {
    about: { format: 'deepseek', title: 'Grids' },
    write: (texts, secret) => [
      'conversations.json',
      pretty([
        {
          id: uuid('c'),
          title: 'Grids',
          mapping: {
            ...messagesOf(texts).map(({ index, isPrompt, text, iso }) => ({
              parent: index === 0 ? 'root' : `${index - 1}`,
              message: {
                inserted_at: iso,
                fragments: [
                  { type: 'THINK', content: secret },
                  { type: isPrompt ? 'REQUEST' : 'RESPONSE', content: text },
                ],
              },
            })),
            root: { parent: null, message: null },
          },
        },
      ]),
    ],
  },
  Grok: {
    about: { format: 'grok', title: 'Grids' },
    write: (texts, secret) => [
      'prod-grok-backend.json',
      pretty({
        conversations: [
          {
            conversation: { id: uuid('c'), title: 'Grids' },
            responses: messagesOf(texts).map(({ id, parent, isPrompt, text, ms }) => ({
              response: {
                _id: id,
                parent_response_id: parent,
                sender: isPrompt ? 'human' : 'ASSISTANT',
                create_time: { $date: { $numberLong: `${ms}` } },
                thinking_trace: secret,
                message: text,
              },
            })),
          },
        ],
      }),
    ],
  },
  'Open WebUI': {
    about: { format: 'open-webui', title: 'Grids' },
    write(texts, secret) {
      const reasoning = `<details type="reasoning" result="a > b">\n<summary>Thought</summary>\n${secret}\n</details>\n`;
      const messages = messagesOf(texts).map(({ id, parent, role, isPrompt, text, ms }) => ({
        id,
        parentId: parent,
        role,
        timestamp: ms / 1000,
        content: isPrompt ? text : reasoning + text + reasoning,
      }));
      const history = {
        currentId: messages.at(-1).id,
        messages: Object.fromEntries(messages.map((one) => [one.id, one])),
      };
      return ['a.json', pretty([{ id: 'c', chat: { title: 'Grids', history, messages } }])];
    },
  },
  'Gemini Takeout': {
    about: { format: 'gemini-takeout' },
    isOneExchangeEach: true,
    write: (texts, secret) => [
      'MyActivity.json',
      pretty([
        { header: 'Gemini Apps', title: `Created Gemini Canvas titled ${secret}`, time: '2026-01-01T00:00:00Z' },
        ...exchangesOf(texts).map(([prompt, reply]) => ({
          header: 'Gemini Apps',
          title: `Prompted ${prompt.text}`,
          time: prompt.iso,
          safeHtmlItem: [{ html: `<p>${escaped(reply.text)}</p>` }],
        })),
      ]),
    ],
  },
  'Gemini Takeout, as a page': {
    about: { format: 'gemini-takeout' },
    isOneExchangeEach: true,
    write(texts, secret) {
      const lines = (text) => escaped(text).replaceAll('\n', '<br>').replaceAll('<br>  ', '<br>&nbsp;&nbsp;');
      const cells = exchangesOf(texts).map(([prompt, reply]) =>
        takeoutCell(
          `Prompted&nbsp;${lines(prompt.text)}<br>Jan 2, 2026, 5:04:0${5 + prompt.index}\u202fAM GMT+2<br><p>${lines(reply.text)}</p>`,
        ),
      );
      return [
        'Meine Aktivitäten.html',
        `<html><style>${' '.repeat(20_000)}</style>${takeoutCell(`Prompted ${lines(secret)}`, 'Search')}${cells.join('')}`,
      ];
    },
  },
  Aider: {
    about: { format: 'aider' },
    write: (texts, secret) => [
      '.aider.chat.history.md',
      `\n# aider chat started at 2026-01-02 03:04:05\n\n${messagesOf(texts)
        .map(({ isPrompt, text }) =>
          isPrompt ? `> ${secret}  \n\n${text.replace(/^.*$/gm, '#### $&  ')}\n\n` : `${text}\n\n`,
        )
        .join('')}`,
    ],
  },
  SpecStory: {
    about: { format: 'specstory', title: 'Grids' },
    write(texts, secret) {
      const tool = `<tool-use data-tool-name="Bash"><details>\n_**User**_\n${secret}\n</details></tool-use>\n`;
      const messages = messagesOf(texts).map(({ isPrompt, text, iso }) =>
        isPrompt
          ? `_**User (${iso.replace('T', ' ').replace('.000', '')})**_\n\n${text}\n\n`
          : `_**Agent - sidechain (m)**_\n\n${secret}\n\n_**Agent (m)**_\n\n${tool}${text}\n\n${tool}`,
      );
      return ['.specstory/history/a.md', `# Grids (2026-01-02 03:04Z)\n\n${messages.join('---\n\n')}`];
    },
  },
  'a list of messages': {
    about: { format: 'jsonl' },
    write: (texts, secret) => [
      'a.json',
      pretty({
        messages: [
          { role: 'system', content: secret },
          ...messagesOf(texts).map(({ role, text, iso }) => ({ role, timestamp: iso, content: text })),
        ],
      }),
    ],
  },
  'a message a line': {
    about: { format: 'jsonl' },
    write: (texts, secret) => [
      'a.jsonl',
      jsonl([
        { role: 'system', content: secret },
        ...messagesOf(texts).map(({ role, text, iso }) => ({ role, timestamp: iso, content: text })),
      ]),
    ],
  },
  'a chat saved as Markdown': {
    about: { format: 'markdown' },
    reader: 'note',
    isUndated: true,
    write: (texts, secret) => ['a.md', labelled(texts, secret)],
  },
  'a chat saved as a page': {
    about: { format: 'html' },
    isUndated: true,
    write: (texts, secret) => [
      'a.html',
      `<script>${secret}</script>${messagesOf(texts)
        .map(({ isPrompt, text }) => `<h5>${isPrompt ? 'You' : 'ChatGPT'} said:</h5><p>${escaped(text)}</p>`)
        .join('')}`,
    ],
  },
};
