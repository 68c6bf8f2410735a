import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { picturesAt } from '../../src/archive/images/pictures.js';
import { succeed } from '../support/cli.js';
import { COLLECTED, trailWith } from '../support/owner.js';
import { settle } from '../support/sources.js';

const record = (title, text) =>
  `# ${title}\n\nDate: 2026-01-05\n\n## Status\n\nAccepted\n\n## Decision\n\nSo.\n\n${text}\n`;
const drawing = (inside) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">${inside}</svg>`;
const labelled = (words) => drawing(`<text>${words}</text>`);
const photograph = () =>
  sharp({ create: { width: 4, height: 2, channels: 3, background: 'red' } })
    .withExif({ IFD0: { Artist: 'PRIVATE-artist' } })
    .withMetadata({ orientation: 6 })
    .jpeg()
    .toBuffer();
const withRecord = (text, files, config) =>
  trailWith({ 'notes/adr/0001-beds.md': record('Beds', text), ...files }, { records: ['adr'], ...config });
const picturesOf = async (owner, flags) =>
  [...(await owner.site(flags)).archive.images.values()].map((bytes) => Buffer.from(bytes).toString('latin1'));

test('a build shows a photograph upright and without its camera data, and sees when it changes', async () => {
  const owner = withRecord('![The beds](img/a%20b.jpg?raw=true)', { 'notes/adr/img/a b.jpg': await photograph() });
  const { stdout, stderr } = await succeed(['build'], owner);
  expect(stdout + stderr).toContain('Images included: 1');
  const [file] = readdirSync(join(owner.cwd, 'dist/record-images'));
  const bytes = readFileSync(join(owner.cwd, 'dist/record-images', file));
  expect(await sharp(bytes).metadata()).toMatchObject({ format: 'jpeg', width: 2, height: 4 });
  expect(bytes.toString('latin1')).not.toMatch(/PRIVATE|Exif/);
  expect(owner.read(`dist/savepoints/${await owner.idOf('Beds')}/index.html`)).toContain(
    `<img src="/record-images/${file}" width="2" height="4" alt="The beds" loading="lazy">`,
  );

  owner.remove('notes/adr/img/a b.jpg');
  await succeed(['build'], owner);
  expect(readdirSync(join(owner.cwd, 'dist'))).not.toContain('record-images');
  owner.write({ 'notes/adr/img/a b.jpg': await photograph() });
  await succeed(['build'], owner);
  expect(readdirSync(join(owner.cwd, 'dist/record-images'))).toEqual([file]);
});

test.each([
  ['0001-a.md', record('Beds', '![plan][p]\n\n[p]: plan.svg')],
  ['0001-a.md', record('Beds', '<p align="center">\n  <img width=300 src="plan.svg" alt="A [plan]">\n</p>')],
  ['0001-a.md', record('Beds', '![[plan.svg|300]]')],
  ['0001-a.md', record('Beds', '![](/adr/plan.svg)')],
  ['0001-a.adoc', '= Beds\n\n== Decision\n\nSo.\n\nimage::plan.svg[Plan]\n'],
  ['0001-a.rst', 'Beds\n====\n\nDecision\n--------\n\nSo.\n\n.. figure:: plan.svg\n   :alt: Plan\n'],
])('an image is found in %s: %j', async (name, text) => {
  const owner = trailWith(
    { [`notes/adr/${name}`]: text, 'notes/adr/plan.svg': labelled('KEEP') },
    { records: ['adr'] },
  );
  expect(await picturesOf(owner)).toEqual([labelled('KEEP')]);
});

test("an image is found among the images of its record's Antora module", async () => {
  const files = {
    'notes/modules/ROOT/pages/adr/0001-a.adoc': '= Beds\n\n== Decision\n\nSo.\n\nimage::adr/plan.svg[]\n',
    'notes/modules/ROOT/images/adr/plan.svg': labelled('KEEP'),
  };
  expect(await picturesOf(trailWith(files, { records: ['adr'] }))).toEqual([labelled('KEEP')]);
});

test('a drawing keeps nothing that runs, loads or lies hidden, and its words are masked', async () => {
  const embedded = `data:image/jpeg;base64,${(await photograph()).toString('base64')}`;
  const svg = `<?xml version="1.0"?><!-- LEAK --><svg xmlns:i="x" i:path="LEAK" content="LEAK" onload="LEAK()">
    <script>LEAK</script><metadata>LEAK</metadata><set attributeName="href" to="LEAK"/>
    <style><![CDATA[@import "LEAK"; a{fill:u\\rl(//LEAK);stroke:url(#own)}]]></style>
    <a href="javascript:LEAK"><text id="Acme">KEEP Acme &amp; kim@mail.test.org</text></a>
    <image xlink:href="${embedded}" href="${embedded}"/><use href="//LEAK#a"/>
    <foreignObject><div>KEEP too<iframe src="LEAK"/><img src="x" onerror="LEAK"/></div></foreignObject></svg>`;
  const [clean] = await picturesOf(withRecord('![](a.svg)', { 'notes/adr/a.svg': svg }, { mask: ['Acme'] }));
  expect(clean).not.toMatch(/LEAK|Acme|kim@/);
  expect(clean).toMatch(/url\(#own\).*KEEP \[masked\] &amp; \[masked\].*KEEP too/s);
  const [inner, ...more] = [...clean.matchAll(/base64,([^"]+)/g)].map(([, data]) => atob(data));
  expect([inner.includes('PRIVATE'), more]).toEqual([false, []]);
});

test('a mask reaches a drawing inside a drawing, and each use of a name', async () => {
  const inner = `data:image/svg+xml;base64,${btoa('<svg><text>KEEP Acme kim@mail.test.org</text></svg>')}`;
  const svg = `<svg><style>/* LEAK */ .Acme-box, #Acme { fill: url(#Acme); stroke: #fff }</style>
    <g id="Acme" class="Acme-box" fill="url(#Acme)" stroke="url('#Acme')"/><use href="#Acme"/><image href="${inner}"/></svg>`;
  const [clean] = await picturesOf(withRecord('![](a.svg)', { 'notes/adr/a.svg': svg }, { mask: ['Acme'] }));
  expect(clean).not.toMatch(/LEAK|Acme/);
  expect(clean).toMatch(/stroke: #fff.* id="\[masked\]".*<use href="#\[masked\]"/s);
  expect(atob(/base64,([^"]+)/.exec(clean)[1])).toContain('>KEEP [masked] [masked]<');
});

test('a mask reaches attributes, styles and a label that is split, and leaves the shapes alone', async () => {
  const shape = '<path d="M 415 555 0134 L 4111 1111 1111 1111" transform="translate(4 5)" marker-end="url(#a)"/>';
  const svg = `<svg><style>text { font-family: Acme; content: "kim@mail.test.org"; transform: none }
    a { src: url(data:application/json;base64,LEAK) }</style>${shape}
    <text font-family="Acme" Acme="1" style="--Acme: 1; /* LEAK */ fill: red">KEEP</text>
    <text><tspan>Ac</tspan><tspan>me</tspan></text><text><tspan>Kim</tspan><tspan>Tran</tspan></text></svg>`;
  const [clean] = await picturesOf(
    withRecord('![](a.svg)', { 'notes/adr/a.svg': svg }, { mask: ['Acme', 'Kim Tran', 'trans', 'marker'] }),
  );
  expect(clean.replace(/<\/?tspan>/g, '')).not.toMatch(/LEAK|Acme|kim/i);
  expect(clean).toContain(shape.replace('/>', '>'));
  expect(clean).toMatch(/transform: none.*fill: red">KEEP/s);
});

test('a picture is encoded once, whatever else changes', async () => {
  const owner = withRecord('![](a.jpg)', { 'notes/adr/a.jpg': await photograph() });
  const settings = { root: owner.cwd, cache: true };
  const shown = [{ path: join(owner.cwd, 'notes/adr/a.jpg'), record: join(owner.cwd, 'notes/adr/0001-beds.md') }];
  const encode = vi.spyOn(sharp.prototype, 'toBuffer');
  await settle(owner.cwd);
  expect(await picturesAt(shown, settings)).toEqual(await picturesAt(shown, settings));
  expect(encode).toHaveBeenCalledOnce();
});

test('only an image that a published record shows goes out, and only from where it may', async () => {
  const refused = ['../../out.svg', 'private/a.svg', 'scans/a.svg', 'diary/a.svg', 'link.svg', 'no.svg', 'text.png'];
  const text = [
    ...refused.map((address) => `![](${address})`),
    '![](shown.svg) ![](Acme.svg) [linked](a.svg) `![](a.svg)` <!-- ![](a.svg) --> <private>![](a.svg)</private>',
  ].join('\n\n');
  const leaks = ['../../out', 'private/a', 'scans/a', 'diary/a', 'Acme', 'a'].map((name) => [
    `notes/adr/${name}.svg`,
    labelled('LEAK'),
  ]);
  const owner = withRecord(
    text,
    {
      ...Object.fromEntries(leaks),
      'notes/adr/shown.svg': labelled('KEEP'),
      'notes/adr/text.png': 'LEAK',
      'notes/adr/0002-draft.md': `---\npublish: false\n---\n${record('Draft', '![](a.svg)')}`,
    },
    { exclude: ['scans'], mask: ['Acme'], projects: { exclude: ['Diary'] } },
  );
  symlinkSync(join(owner.cwd, 'out.svg'), join(owner.cwd, 'notes/adr/link.svg'));
  expect(await picturesOf(owner)).toEqual([labelled('KEEP')]);
  const { findings } = (await owner.site()).archive;
  expect(findings.filter(({ rule }) => rule === 'image-left-out')).toHaveLength(refused.length);
});

test('images survive collect, and leave the committed file with their record', async () => {
  const files = { 'notes/adr/a.svg': labelled('KEEP-plan'), 'notes/adr/b.jpg': await photograph() };
  const owner = withRecord('![](a.svg) ![](b.jpg)', files);
  const live = await picturesOf(owner);
  await owner.do('collect');
  owner.remove('notes/adr');
  expect(await picturesOf(owner, { paths: ['content'] })).toEqual(live);

  const id = await owner.idOf('Beds');
  await owner.do('hide', id);
  expect(owner.read(COLLECTED)).not.toMatch(/KEEP-plan|jpeg/);
  await owner.do('keep', id);
  expect(await picturesOf(owner)).toEqual(live);
  expect(live).toHaveLength(2);
});
