import { PROJECTS } from './words.js';

const LOG_BYTES = [20_000, 190_000];

export function note({ random, text }, time, tags) {
  const frontMatter = `---\ntitle: ${text.title()}\ndate: ${new Date(time).toISOString().slice(0, 10)}\n---\n\n`;
  const blocks = [
    `# ${text.title()}`,
    text.prose(1, 5),
    ...tags.flatMap((tag) => [tag, text.paragraph()]),
    text.prose(1, 2),
  ];
  return `${random.next() < 0.3 ? frontMatter : ''}${blocks.join('\n\n')}\n`;
}

/** A Claude Code session that is mostly tool traffic. `noise` goes into the output of one tool. */
export function session({ random, text }, { id, project, time, tags, noise }) {
  const lines = [];
  let [parentUuid, clock, bytes] = [null, time, 0];
  const add = (type, message, more) => {
    const uuid = random.uuid();
    clock += random.between(1000, 40_000);
    const common = {
      isSidechain: false,
      userType: 'external',
      cwd: `/home/dev/${project}`,
      sessionId: id,
      version: '2.1.80',
    };
    const timestamp = new Date(clock).toISOString();
    lines.push(
      JSON.stringify({ parentUuid, ...common, type, message: { role: type, ...message }, uuid, timestamp, ...more }),
    );
    [parentUuid, bytes] = [uuid, bytes + lines.at(-1).length];
  };
  const reply = (block) => add('assistant', { id: `msg_${random.hex(24)}`, content: [block] });
  const useTool = (extra = '') => {
    const [id, stdout] = [`toolu_${random.hex(24)}`, extra + text.toolOutput(random.between(10, 100))];
    reply({ type: 'tool_use', id, name: 'Bash', input: { command: `rg -n ${text.word()} src` } });
    add(
      'user',
      { content: [{ type: 'tool_result', tool_use_id: id, content: stdout }] },
      { toolUseResult: { stdout } },
    );
  };
  const turn = (tag, extra) => {
    add('user', { content: text.prose(1, 2) });
    if (random.next() < 0.5) reply({ type: 'thinking', thinking: text.paragraph() });
    useTool(extra);
    random.times(0, 2, () => useTool());
    reply({
      type: 'text',
      text: [text.prose(1, 4), ...(tag ? [`\`\`\`\n${tag}\n\`\`\``, text.paragraph()] : [])].join('\n\n'),
    });
  };

  const target = random.between(...LOG_BYTES);
  turn(null, noise);
  for (const [index, tag] of tags.entries()) {
    while (bytes < (target * (index + 1)) / (tags.length + 2)) turn();
    turn(tag);
  }
  while (bytes < target - 10_000) turn();
  lines.push(JSON.stringify({ type: 'ai-title', sessionId: id, aiTitle: text.title() }));
  return `${lines.join('\n')}\n`;
}

/** The lines of a Claude Code session that is nothing but talk, in messages of about 4 KB. */
export function* talk({ random, text, tag }, start, totalBytes, bytesPerTag) {
  const sessionId = random.uuid();
  let [parentUuid, bytes, tags] = [null, 0, 0];
  for (let index = 0; bytes < totalBytes; index++) {
    const [uuid, type, time] = [random.uuid(), index % 2 === 0 ? 'user' : 'assistant', start + index * 1000];
    const isTagged = bytes >= tags * bytesPerTag;
    const said = [text.prose(8, 12), ...(isTagged ? [tag(PROJECTS[0], time)] : [])].join('\n\n');
    const message = { role: type, content: [{ type: 'text', text: said }] };
    const line = JSON.stringify({ parentUuid, sessionId, type, message, uuid, timestamp: new Date(time) });
    [parentUuid, bytes, tags] = [uuid, bytes + line.length, tags + Number(isTagged)];
    yield `${line}\n`;
  }
}

/** One conversation of a ChatGPT export, with its tag, if any, in the last reply. */
export function chat({ random, text }, time, tag) {
  const mapping = { 'client-created-root': { id: 'client-created-root', message: null, parent: null } };
  const count = 2 * random.between(2, 20);
  let parent = 'client-created-root';
  for (let index = 0; index < count; index++) {
    const [id, role] = [random.uuid(), index % 2 === 0 ? 'user' : 'assistant'];
    const said = role === 'user' ? text.prose(1, 2) : text.prose(2, 8);
    const message = {
      id,
      author: { role, name: null, metadata: {} },
      create_time: time / 1000 + index * 30,
      content: { content_type: 'text', parts: [tag && index === count - 1 ? `${said}\n\n${tag}` : said] },
      status: 'finished_successfully',
      metadata: { request_id: random.hex(16) },
      recipient: 'all',
    };
    mapping[id] = { id, message, parent };
    parent = id;
  }
  return {
    title: text.title(),
    create_time: time / 1000,
    mapping,
    current_node: parent,
    conversation_id: random.uuid(),
  };
}
