import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { tagRules } from '../../plugins/remark-savepoint/grammar/rules.js';
import { archiveRules } from '../../src/archive/rules.js';
import { configSchema } from '../../src/config/schema.js';
import { sourceRules } from '../../src/files/rules.js';
import { trailRules } from '../../src/reports/audit/rules.js';
import { projectRoot } from '../support/files.js';

const read = (page) => readFileSync(join(projectRoot, page), 'utf8');
const pages = readdirSync(join(projectRoot, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

test.each([
  ['docs/tag-syntax.md', tagRules],
  ['docs/sources.md', sourceRules],
  ['docs/savepoints.md', archiveRules],
  ['docs/audit-and-resume.md', trailRules],
])('%s lists each of its rules with its severity', (page, rules) => {
  const rows = read(page).matchAll(/^\| `([a-z-]+)` +\| (error|warning|info)/gm);
  const listed = Object.fromEntries([...rows].map(([, rule, severity]) => [rule, severity]));
  expect(listed).toEqual(Object.fromEntries(Object.entries(rules).map(([rule, { severity }]) => [rule, severity])));
});

test('every configuration key and CSS variable is described', () => {
  const variables = read('src/site/layout/styles/theme.css').match(/--trail-[\w-]+/g);
  expect(Object.keys(configSchema.shape).filter((key) => !read('docs/cli.md').includes(`\`${key}\``))).toEqual([]);
  expect(variables.filter((name) => !read('docs/library.md').includes(`\`${name}\``))).toEqual([]);
});

test('the README lists every page', () => {
  expect(pages.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

test.each(['README.md', ...pages])('every link in %s leads to a file and a heading', (page) => {
  const anchorsOf = (file) =>
    read(file)
      .match(/^#+ .*/gm)
      .map((line) =>
        line
          .replace(/^#+ |[^\w -]/g, '')
          .replaceAll(' ', '-')
          .toLowerCase(),
      );
  const broken = [...read(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]+))?\)/g)].filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(join(projectRoot, file)) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
