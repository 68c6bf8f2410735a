// From `init` to the folder that a host publishes. With TEST_HOST_INSTALL=1, the recipes install as they do on a host.
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import sharp from 'sharp';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test, vi } from 'vitest';
import { claudeLog, tag } from '../support/archive.js';
import { CLI } from '../support/cli.js';
import { folderWith, projectRoot, readTree } from '../support/files.js';
import { checkoutOf, deploy, hostedSite, INSTALLS, WORKFLOW } from '../support/host.js';
import { ADDED, COLLECTED, CONFIG, inFolder, LOCAL, ownerOf } from '../support/owner.js';

const TARBALL = 'vendor/savepoint-trail.tgz';
const LOCK = 'vendor/savepoint-trail/package-lock.json';
const STATE = '.savepoints/state.jsonl';
const HOSTS = ['github', 'netlify', 'cloudflare', 'cloudflare-pages'];
const PASSWORD = 'quarry lantern oboe thistle mango glacier';

const record = (title, more = '') =>
  `# ${title}\n\n## Status\n\nAccepted\n\n## Context\n\nIt rains. ${more}\n\n## Decision\n\nWe do so.\n`;
const released = (name) => readFileSync(join(projectRoot, 'tests/fixtures/released-recipes', basename(name)), 'utf8');
const LOG = { 'logs/a.jsonl': claudeLog(['Which paint lasts?', tag('Paint it red.')]) };

/** A repository named shed, whose one record was committed in 2020. Packing takes seconds, so most do without. */
function shed(files = {}, { folder = '.', packs = false } = {}) {
  const own = inFolder(folder, {
    [CONFIG]: { sources: ['logs'] },
    ...LOG,
    ...(!packs && { [TARBALL]: 'A stand-in.' }),
  });
  const top = join(folderWith(inFolder('shed', { 'docs/adr/0001-tiles.md': record('Use tiles') })), 'shed');
  const repository = ownerOf(top);
  repository.git('init', '--initial-branch=trunk');
  repository.git('add', '-A');
  repository.git('commit', '-m', 'Begin', '--date=2020-05-06T12:00:00Z');
  repository.write(own);
  repository.write(files);
  return { repository, owner: ownerOf(join(top, folder)) };
}

async function hostedShed(files, config = {}) {
  const { owner } = shed(files);
  await owner.do('init', '--host-source', 'docs/adr');
  owner.configure(config);
  owner.commit();
  return owner;
}

describe('in a fresh clone', () => {
  const cases = HOSTS.flatMap((host) => ['.', 'tools/my trail'].map((folder) => [host, folder]));
  // Each host and each place is tried once without the network.
  const tried = INSTALLS ? cases : [cases[1], cases[3], cases[4], cases[6]];

  test.each(tried)('the recipe for %s builds the trail in "%s"', async (host, folder) => {
    const { repository, owner } = shed(
      {
        '.gitignore': '*.tgz\n*.jsonl\npackage-lock.json\nlib\ndist\n',
        '.gitattributes': '*.tgz text eol=lf\n',
        'package.json': { workspaces: ['tools/*', 'vendor/*'], dependencies: { absent: 'file:nowhere' } },
        'docs/adr/plan.png': await sharp({ create: { width: 2, height: 2, channels: 3, background: 'red' } })
          .png()
          .toBuffer(),
      },
      { folder, packs: INSTALLS },
    );
    await owner.do('init', '--deploy', host, '--host-source', join(repository.cwd, 'docs/adr'));
    await owner.do('collect', 'logs', '--context', 'excerpt');
    repository.commit();
    repository.write({ 'docs/adr/0002-gutter.md': record('Add a gutter', '![The plan](plan.png)') });
    repository.commit();

    const site = readTree(await deploy(repository, host, { root: folder }));
    expect(JSON.parse(site['savepoints.json']).savepoints).toEqual(
      expect.arrayContaining([
        expect.objectContaining({
          headline: 'Use tiles',
          project: 'shed',
          timestamp: expect.stringMatching(/^2020-05-06/),
        }),
        expect.objectContaining({ headline: 'Add a gutter' }),
        expect.objectContaining({ headline: 'Paint it red.' }),
      ]),
    );
    expect(Object.values(site).join()).toContain('Which paint lasts?');
    expect(Object.values(site).some((text) => /<img[^>]+The plan/.test(text))).toBe(true);
    expect(site).toHaveProperty(['404.html']);
  });

  test.each(INSTALLS ? HOSTS : ['github'])('a locked recipe for %s builds only with the secret', async (host) => {
    const { owner } = shed({}, { packs: INSTALLS });
    const { stderr } = await owner.do('init', '--deploy', host, '--lock', '--quiet');
    expect(stderr).toContain('The repository must be private.');
    await owner.do('collect', '--context', 'excerpt');
    owner.commit();

    await expect(deploy(owner, host)).rejects.toThrow('--lock needs a password');
    const site = readTree(await deploy(owner, host, { secrets: { SAVEPOINT_TRAIL_PASSWORD: PASSWORD } }));
    expect(Object.keys(site)).toEqual(['index.html']);
    expect(site['index.html']).not.toContain('Paint it red.');
  });

  test.runIf(INSTALLS)("a released recipe's build still works", async () => {
    const recipe = released('netlify.toml').replace(`npx --yes --package ./${TARBALL} savepoint-trail`, `"${CLI}"`);
    const { owner } = shed({ 'netlify.toml': recipe });
    await owner.do('init', '--deploy', 'github');
    await owner.do('collect', '--context', 'excerpt');
    owner.commit();
    expect(readTree(await deploy(owner, 'netlify'))['index.html']).toContain('Paint it red.');
  });
});

describe('init', () => {
  const NEEDED = [CONFIG, COLLECTED, ADDED, STATE, TARBALL, LOCK, 'vendor/savepoint-trail/package.json'];
  const PRIVATE = { 'vendor/other/a.php': '', 'content/diary.md': 'Mine.' };

  test.each([
    ['whole folders', { '.gitignore': 'vendor/\ncontent\n.*\n' }],
    ['everything', { '.gitignore': '*\n' }],
    ['the trail from above', { '.gitignore': 'trail/\n' }],
    ['from inside a folder', { 'trail/vendor/.gitignore': '*\n', 'trail/content/.gitignore': '*' }],
    ['on this machine', { '.git/info/exclude': 'vendor\n*.md\n*.json*\n*.yml\n' }],
  ])("lets the host's files, and no others, past rules that ignore %s", async (_, rules) => {
    const { repository, owner } = shed({ ...rules, ...inFolder('trail', PRIVATE) }, { folder: 'trail' });
    await owner.do('init');
    repository.commit();
    const tracked = repository.git('ls-files').split('\n');
    expect(tracked).toEqual(expect.arrayContaining([WORKFLOW, ...NEEDED.map((name) => `trail/${name}`)]));
    expect(tracked.filter((name) => /other|diary|logs/.test(name))).toEqual([]);

    const before = readTree(owner.cwd);
    await owner.do('init');
    expect(readTree(owner.cwd)).toEqual(before);
  });

  test('does so for global rules, also before there is a repository', async () => {
    vi.stubEnv('XDG_CONFIG_HOME', folderWith({ 'git/ignore': '*.tgz\n*.jsonl\n' }));
    const owner = ownerOf(folderWith({ [TARBALL]: 'A stand-in.' }));
    await owner.do('init');
    owner.git('init');
    owner.commit();
    expect(owner.git('ls-files').split('\n')).toEqual(expect.arrayContaining(NEEDED));
  });

  test('and collect does so for a rule that came later', async () => {
    const { owner } = shed();
    await owner.do('init');
    owner.write({ '.gitignore': '*.jsonl\n' });
    await owner.do('collect', '--context', 'none');
    owner.commit();
    expect((await hostedSite(checkoutOf(owner))).headlines).toEqual(['Paint it red.']);
  });

  test("locks every version, for each platform and with no registry's address", async () => {
    const { owner } = shed();
    await owner.do('init');
    const { '': _, ...packages } = JSON.parse(owner.read(LOCK)).packages;
    expect(Object.values(packages).filter(({ version, integrity }) => !version || !integrity)).toEqual([]);
    expect(Object.values(packages).flatMap(({ resolved }) => resolved ?? [])).toEqual(['file:../savepoint-trail.tgz']);
    for (const platform of ['linux-x64', 'linux-arm64', 'darwin-arm64'])
      expect(packages[`node_modules/@pagefind/${platform}`].optional).toBe(true);
    expect(packages).not.toHaveProperty(['node_modules/vitest']);
  });

  test('brings released recipes up to date, and publishes no more text than they did', async () => {
    const files = Object.fromEntries([WORKFLOW, 'netlify.toml', 'wrangler.toml'].map((name) => [name, released(name)]));
    const { repository, owner } = shed(inFolder('trail', files), { folder: 'trail' });
    await owner.do('init', '--deploy', 'cloudflare');
    await owner.do('init');
    expect(existsSync(join(owner.cwd, WORKFLOW))).toBe(false);
    expect(parseToml(owner.read('wrangler.toml')).pages_build_output_dir).toBe('dist');
    const recipes = () => [repository.read(WORKFLOW), owner.read('netlify.toml'), owner.read('wrangler.toml')];
    for (const text of recipes()) expect(text).toContain('--hosted --repository shed --context none');

    await owner.do('init', '--context', 'excerpt');
    expect(JSON.parse(owner.read(CONFIG)).context).toBe('excerpt');
    expect(recipes().join()).not.toContain('--context');
  });

  test("keeps an edited recipe, an application's settings and another trail's recipe", async () => {
    const { repository, owner } = shed({ 'wrangler.jsonc': '{}', 'dist/app.js': '' });
    repository.commit();
    await owner.do('init', '--deploy', 'netlify');
    expect(parseToml(owner.read('netlify.toml')).build.publish).toBe('dist-trail');
    const { stderr } = await owner.do('init', '--deploy', 'cloudflare');
    expect(stderr).toMatch(/wrangler\.jsonc is your own.*--hosted/);
    expect(existsSync(join(owner.cwd, 'wrangler.toml'))).toBe(false);

    const first = owner.read('netlify.toml');
    repository.write(inFolder('second', { [CONFIG]: {}, [TARBALL]: 'A stand-in.' }));
    const second = await ownerOf(join(owner.cwd, 'second')).do('init', '--deploy', 'netlify');
    expect(second.stderr).toContain('with second as the base directory');
    expect(owner.read('netlify.toml')).toBe(first);

    owner.write({ 'netlify.toml': `${first}# Mine.\n` });
    await owner.do('init', '--deploy', 'netlify', '--lock');
    expect(owner.read('netlify.toml')).toBe(`${first}# Mine.\n`);
  });

  test('keeps a lock for every host, and an earlier command then fails', async () => {
    const { owner } = shed();
    await owner.do('init', '--deploy', 'github');
    await owner.do('init', '--deploy', 'netlify', '--lock');
    await owner.do('init', '--deploy', 'cloudflare');
    for (const name of [WORKFLOW, 'netlify.toml', 'wrangler.toml'])
      expect(owner.read(name)).toContain('--single-file dist/index.html --lock');
    for (const args of [['--hosted'], ['content', ADDED]])
      expect(await owner.run('build', ...args)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('"locked"'),
      });
    expect(existsSync(join(owner.cwd, 'dist'))).toBe(false);
  });

  test('offers tracked records, and `sources` alone gives a host none', async () => {
    const { owner } = shed({
      [CONFIG]: { sources: ['docs/adr'], records: ['adr'] },
      'adr/0001-a.md': record('Untracked'),
    });
    const { stderr } = await owner.do('init');
    expect(stderr.match(/--host-source .*/g)).toEqual(['--host-source docs/adr.']);
    owner.commit();
    expect((await hostedSite(checkoutOf(owner))).headlines).toEqual([]);
  });
});

describe("a host's build", () => {
  test.each([
    ['the configuration is missing', (host) => host.remove(CONFIG), `lacks ${CONFIG}`],
    ['the collected file is missing', (host) => host.remove(COLLECTED), `lacks ${COLLECTED}`],
    ['the state is missing', (host) => host.remove(STATE), `lacks ${STATE}`],
    ['the collected file is empty', (host) => host.write({ [COLLECTED]: '' }), 'damaged'],
    ['it is cut short', (host) => host.replace(COLLECTED, /.{9}\n$/, ''), 'damaged'],
    ['the kept file is empty', (host) => host.write({ '.savepoints/kept.jsonl': '' }), 'damaged'],
    ['another collected file is cut short', (host) => host.write({ 'content/more.jsonl': '{"savep' }), 'damaged'],
    ['a folder is missing', (host) => host.remove('docs'), 'missing or empty'],
    ['a folder is empty', (host) => host.remove('docs/adr/0001-tiles.md'), 'missing or empty'],
    ['a folder is outside', (host) => host.configure({ hostSources: ['..'] }), 'outside the repository'],
    ['dates cannot be fetched', (host) => host.git('remote', 'remove', 'origin'), 'shallow clone'],
    [
      'a rule names a home folder',
      (host) => host.configure({ exclude: ['~/shed/docs/adr/0001*'] }),
      'depends on where',
    ],
    ['a rule names the checkout', (host) => host.configure({ exclude: ['../shed/docs/**'] }), 'depends on where'],
  ])('fails when %s', async (_, damage, message) => {
    const host = checkoutOf(await hostedShed());
    damage(host);
    await expect(hostedSite(host)).rejects.toThrow(message);
  });

  test.each([
    ['an excluded project', { projects: { exclude: ['shed'] } }],
    ['a project that has an alias', { projects: { exclude: ['shed'], aliases: { shed: 'Garden' } } }],
    ['an inclusion', { projects: { include: ['house'] } }],
    ['a glob from a source that only the owner lists', { exclude: ['adr/0001*'] }],
  ])('obeys %s, and publishes the emptied trail', async (_, config) => {
    expect((await hostedSite(checkoutOf(await hostedShed({}, config)))).headlines).toEqual([]);
  });

  test('obeys a mask, a mark, and a hide whose record was then retitled', async () => {
    const owner = await hostedShed(
      {
        'docs/adr/0002-b.md': record('Hire Kim'),
        'docs/adr/0003-c.md': `---\nprivate: true\n---\n${record('Sell it')}`,
      },
      { mask: ['Kim'] },
    );
    await owner.do('hide', await owner.idOf('Use tiles'));
    owner.replace('docs/adr/0001-tiles.md', 'Use tiles', 'Use clay tiles');
    owner.commit();
    expect((await hostedSite(checkoutOf(owner))).headlines).toEqual(['Hire [masked]']);
  });

  test('reads no folder while it lacks secret rules, and init names none', async () => {
    const owner = await hostedShed();
    owner.write({ [LOCAL]: { mask: ['tiles'] } });
    await owner.do('init');
    owner.commit();
    await expect(hostedSite(checkoutOf(owner))).rejects.toThrow(`rules in ${LOCAL}, which a host lacks`);
    expect(await owner.run('init', '--host-source', 'docs')).toMatchObject({ status: 1 });

    owner.configure({ hostSources: [] });
    await owner.do('collect', 'docs/adr', '--context', 'none');
    owner.commit();
    expect((await hostedSite(checkoutOf(owner))).headlines).toEqual(['Use [masked]']);
  });

  test.each(['.', 'docs'])('gets no private note from a source inside the folder "%s"', async (folder) => {
    const { owner } = shed({
      [CONFIG]: { sources: ['docs/diary'] },
      'docs/diary/a.md': tag('Sell it.'),
      'docs/adr/0002-b.md': record('Oil it'),
    });
    await owner.do('init', '--host-source', folder);
    owner.commit();
    expect((await hostedSite(checkoutOf(owner))).headlines).toEqual(['Use tiles', 'Oil it']);
  });

  test('knows the repository by its own name, and a collected record only once', async () => {
    const owner = await hostedShed({}, { projects: { include: ['shed'] } });
    await owner.do('collect', '--context', 'none');
    owner.commit();
    expect((await hostedSite(checkoutOf(owner))).savepoints).toMatchObject([
      { headline: 'Use tiles', project: 'shed' },
    ]);
  });

  test.each([
    ['a record', 'docs/adr/0002-b.md', record('Sell it')],
    ['a note', 'docs/adr/more/b.md', tag('Sell it.')],
  ])('withdraws %s that was collected and then deleted, until it is kept', async (_, name, text) => {
    const owner = await hostedShed({ [name]: text });
    await owner.do('collect', 'docs/adr', '--context', 'none');
    const id = await owner.idOf('Sell');
    owner.commit();
    owner.git('rm', name);
    owner.commit();
    expect((await hostedSite(checkoutOf(owner))).headlines).toEqual(['Use tiles']);

    await owner.do('collect', '--context', 'none');
    expect(owner.committed()).not.toContain('Sell');
    await owner.do('keep', id);
    owner.commit();
    expect((await hostedSite(checkoutOf(owner))).text).toContain('Sell it');
  });

  test('withdraws a record that was collected and deleted without ever being committed', async () => {
    const owner = await hostedShed();
    owner.write({ 'docs/adr/0002-b.md': record('Sell it') });
    await owner.do('collect', 'docs/adr', '--context', 'none');
    owner.remove('docs/adr/0002-b.md');
    owner.commit();
    expect(owner.committed()).toContain('Sell it');
    expect((await hostedSite(checkoutOf(owner))).headlines).toEqual(['Use tiles']);
  });

  test.each([
    ['.savepoints/kept.jsonl', ['add', 'Paint lasts.', '--at', 'logs/a.jsonl:1']],
    ['content/more.jsonl', ['collect', '--context', 'none', '--into', 'content/more.jsonl']],
  ])('fails when %s was not committed, unless the owner has given it up', async (name, command) => {
    const owner = await hostedShed();
    await owner.do(...command);
    owner.git('commit', '-am', 'Save');
    await expect(hostedSite(checkoutOf(owner))).rejects.toThrow(`lacks ${name}`);

    owner.remove(name);
    await owner.do('list');
    owner.commit();
    expect((await hostedSite(checkoutOf(owner))).headlines).toEqual(['Use tiles']);
  });

  test('hears of a secret rule from any command', async () => {
    const owner = await hostedShed();
    owner.write({ [LOCAL]: { mask: ['tiles'] } });
    await owner.do('list');
    owner.commit();
    await expect(hostedSite(checkoutOf(owner))).rejects.toThrow('which a host lacks');
  });

  test("is refused on the owner's machine too, and hears of a secret rule from that trial", async () => {
    const owner = await hostedShed();
    owner.write({ [LOCAL]: { mask: ['tiles'] } });
    await expect(hostedSite(owner)).rejects.toThrow('which a host lacks');
    owner.commit();
    await expect(hostedSite(checkoutOf(owner))).rejects.toThrow('which a host lacks');
  });

  test('publishes no more text than the configuration allows', async () => {
    const owner = await hostedShed();
    await owner.do('collect', '--context', 'excerpt');
    expect((await hostedSite(owner)).text).toContain('Which paint lasts?');
    owner.configure({ context: 'none' });
    expect((await hostedSite(owner)).text).not.toContain('Which paint lasts?');
  });
});

test('a clone that lacks an ignored source lists and hides, and neither builds nor collects', async () => {
  const { owner } = shed({ 'logs/b.jsonl': claudeLog(['And the door?', tag('Oil the door.')], { session: 'b' }) });
  await owner.do('init', '--context', 'excerpt');
  await owner.do('collect');
  owner.commit();
  const [id, clone] = [await owner.idOf('Oil'), owner.clone()];

  expect(await clone.do('list')).toMatchObject({
    stdout: expect.stringContaining('Oil the door.'),
    stderr: expect.stringContaining('The source logs is not on this machine'),
  });
  await clone.do('hide', id);
  expect(clone.committed()).not.toContain('Oil the door.');
  expect(clone.committed()).toContain('Paint it red.');
  await clone.do('keep', id);
  expect(clone.committed()).toContain('Oil the door.');

  await expect(clone.site()).rejects.toThrow('There is no file or folder at');
  expect((await clone.run('collect')).status).toBe(1);
  clone.configure({ sources: ['lgos'] });
  expect((await clone.run('list')).status).toBe(1);
});
