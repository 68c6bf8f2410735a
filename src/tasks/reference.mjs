// Writes the pages of the manual that come from the code. With --check, it fails if one is stale.
import { readFileSync, writeFileSync } from 'node:fs';

/** @param {string} path */
const compiled = (path) => import(new URL(`../../lib/${path}`, import.meta.url).href);

/** @param {string} text */
const code = (text) => `\`${text}\``;

/** @param {string[][]} rows The first is the head. */
function table([head = [], ...rows]) {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => cells.map((cell) => cell.replaceAll('|', '\\|')));
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** @param {string} text */
const sentence = (text) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

/** @param {import('commander').Option} option */
function optionRow({ flags, argChoices, description, defaultValue, negate }) {
  const written = argChoices ? flags.replace(/<.*>/, argChoices.join('|')) : flags;
  const fallback = defaultValue === undefined || negate ? '' : ` (default: ${defaultValue})`;
  return [code(written), sentence(description + fallback)];
}

async function commands() {
  /** @type {import('commander').Command} */
  const program = await (await compiled('src/cli/program.js')).createProgram();
  const shared =
    program.commands
      .find((command) => command.name() === 'list')
      ?.options.filter(({ helpGroupHeading }) => helpGroupHeading) ?? [];
  const rows = program.commands.flatMap((command) => {
    const names = command.registeredArguments.map((argument) =>
      argument.required ? `<${argument.name()}>` : `[${argument.name()}]`,
    );
    const own = command.options.filter(
      (option) =>
        !shared.some(({ flags, description }) => flags === option.flags && description === option.description),
    );
    return [
      [`**${code([command.name(), ...names].join(' '))}**`, sentence(command.description())],
      ...own.map(optionRow),
    ];
  });
  return [
    '# Commands',
    "A path is a file or a folder. Without paths, a command reads the `sources` of the [configuration](configuration.md), or else `content/` or `.savepoints/`, and [the trail's own files](trail.md). Here, in the configuration and in a tag, an id may be shortened to any part that only one savepoint has, or be the name in its `id:` field.",
    table([['Command and its options', 'Does'], ...rows]),
    '## Shared options',
    'Every command that reads sources takes these.',
    table([['Option', 'Does'], ...shared.map(optionRow)]),
    '## Output',
    'Results go to standard output, and all else to standard error. The exit status is 0 for success, also with warnings, and 2 for wrong usage. It is 1 for a failure, an error that `check` finds, or a warning under `--strict`.',
  ];
}

async function configuration() {
  const { configSchema } = await compiled('src/config/schema.js');
  /** @type {(shape: Record<string, import('zod').ZodOptional<any>>, prefix: string) => string[][]} */
  const rowsOf = (shape, prefix) =>
    Object.entries(shape).flatMap(([key, optional]) => {
      const { description, shape: inner } = optional.unwrap();
      return description ? [[code(prefix + key), description]] : rowsOf(inner ?? {}, `${key}.`);
    });
  return [
    '# Configuration',
    'The file is `savepoint-trail.config.json` in [the trail\'s folder](trail.md), and its paths are relative to it. `savepoint-trail.local.json` beside it has the same keys, and is never committed. An unknown or repeated key is an error, because a misspelt `hide` would publish something. Flags win, except that those that withhold add to its lists. `init` points `$schema` at a JSON Schema for your editor. A key with a dot is nested, as in `{ "projects": { "exclude": ["diary"] } }`.',
    table([['Key', 'Meaning'], ...rowsOf(configSchema.shape, '')]),
  ];
}

async function findings() {
  const stages = {
    Files: (await compiled('src/files/rules.js')).sourceRules,
    Tags: (await compiled('plugins/remark-savepoint/syntax.js')).tagRules,
    Savepoints: (await compiled('src/archive/rules.js')).archiveRules,
    'The audit': (await compiled('src/reports/audit/rules.js')).trailRules,
  };
  return [
    '# Findings',
    '`check` prints each finding with its place and its fix.',
    ...Object.entries(stages).flatMap(([stage, rules]) => {
      const rows = Object.entries(rules).map(([name, { severity, meaning, message }]) => [
        code(name),
        severity,
        meaning ?? message,
      ]);
      return [`## ${stage}`, table([['Rule', 'Severity', 'Meaning'], ...rows])];
    }),
  ];
}

for (const [name, blocksOf] of Object.entries({ commands, configuration, findings })) {
  const path = `docs/reference/${name}.md`;
  const page = `${['<!-- Written by "npm run reference". -->', ...(await blocksOf())].join('\n\n')}\n`;
  if (!process.argv.includes('--check')) writeFileSync(path, page);
  else if (readFileSync(path, 'utf8').replaceAll('\r\n', '\n') !== page) {
    console.error(`${path} is stale. Run "npm run reference".`);
    process.exitCode = 1;
  }
}
