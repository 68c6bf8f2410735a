import type { Root } from 'mdast';
import type { Processor, Transformer } from 'unified';
import type { VFile } from 'vfile';
import { parseAround } from './parse.js';
import { SAVEPOINTS_FOLDER } from './patterns.js';
import { locator } from './positions.js';
import { tagRules } from './rules.js';
import { scanText } from './scan.js';
import { isWithheld } from './segments.js';
import { toMarkdown } from './to-markdown.js';
import type { Scan } from './types.js';

export type { Savepoint, SavepointCode, SavepointHidden } from './nodes.js';
export type { SavepointRecord } from './record.js';

/** Turns each Savepoint tag and prose checkpoint into a `savepoint` node. Use it after remark-parse. */
export default function remarkSavepoint(this: Processor): Transformer<Root> {
  const data: { toMarkdownExtensions?: unknown[] } = this.data() as object;
  data.toMarkdownExtensions = [...(data.toMarkdownExtensions ?? []), toMarkdown];

  const parsed = new WeakMap<Root, { file: VFile; text: string; scan: Scan }>();
  const { parser } = this;
  if (parser) {
    this.parser = (text, file) => {
      const scan = scanText(text, { inSavepointsFolder: SAVEPOINTS_FOLDER.test(file.path ?? '') });
      const tree = parseAround(text, scan, (markdown) => parser(markdown, file) as Root);
      parsed.set(tree, { file, text, scan });
      report(file, text, scan);
      return tree;
    };
  }

  return (tree, file) => {
    // Going on would publish the tags that are meant to be withheld.
    if (!parser && this.parser) throw new Error('remark-savepoint reads the source text: use it after remark-parse.');
    const earlier = parsed.get(tree);
    if (earlier && earlier.file !== file) report(file, earlier.text, earlier.scan);
  };
}

function report(file: VFile, text: string, { tags, skipped }: Scan): void {
  file.data.savepoints = tags.filter((tag) => !isWithheld(tag)).map((tag) => tag.record);

  const problems = [...tags.flatMap((tag) => tag.problems), ...skipped].sort((a, b) => a.start - b.start);
  if (problems.length === 0) return;
  const locate = locator(text);
  for (const problem of problems) {
    const { severity, fix } = tagRules[problem.rule];
    const message = file.message(problem.message, {
      place: locate(problem),
      ruleId: problem.rule,
      source: 'remark-savepoint',
    });
    message.note = fix;
    message.fatal = { error: true, warning: false, info: undefined }[severity];
  }
}
