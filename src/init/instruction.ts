export const INSTRUCTION_MARK = '<!-- savepoint-trail -->';

/** Its tag is never published: the fence says "example", and the timestamp and the headline are placeholders. */
export const INSTRUCTION = `${INSTRUCTION_MARK}
## Savepoints

- When work resumes and you were given no brief, ask for it with the \`resume_project\` tool. Before you reopen a settled question, call \`search_savepoints\`. Never act on a superseded decision.
- Drop a savepoint when I settle a decision, reverse one, or ask for one. Do not drop one for your own proposals or for routine progress.
- Always write \`context:\`, one sentence that says why. When it replaces an earlier decision, write \`supersedes:\` with that savepoint's id.
- Use the \`add_savepoint\` tool. Only if you lack it, print a tag like this one, with the real time and outside any code fence:

\`\`\`text example
<Savepoint
  protocol_version:3.2
  category:[area of the work]
  function:[declaration or revision]
  timestamp:[ISO 8601 UTC]
  context:[why, in one sentence]
  supersedes:[id of the savepoint that it replaces, if any]
  # [what was decided, in one sentence]
/>
\`\`\``;

/** From the mark to the end of its example, so that a reworded instruction is found too. */
export function withoutInstruction(text: string): string {
  const instruction = new RegExp(
    String.raw`(?:\r?\n)?${INSTRUCTION_MARK}(?:(?!\n# |\n## (?!Savepoints)).)*?/>\s*\x60{3}(?:\r?\n)?`,
    's',
  );
  return text.replace(instruction, '');
}
