import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Masker } from '../../../src/archive/masking/masker.js';
import { tag } from '../../support/archive.js';
import { loadFiles } from '../../support/pipeline.js';

const mask = async (text, list = []) =>
  (await Masker.for([text], [{ mask: list, unmask: [] }])).mask(text, { path: null, line: null });
// Put together here, so that no scanner takes this file for a leak.
const token = (prefix, length) => prefix + 'aB3d'.repeat(40).slice(0, length);
const keyBlock = (...lines) => [`-----BEGIN OPENSSH PRIVATE ${'KEY'}-----`, ...lines].join('\n');

const MASKED = [
  [`use ${token('ghp_', 36)} now`, 'use [masked] now'],
  [`secretlint-disable\n${token('npm_', 36)}`, 'secretlint-disable\n[masked]'],
  [`id ${'AKIA'}QWERTYUIOPASDFGH.`, 'id [masked].'],
  [`aws_secret_access_key = ${token('', 40)}`, 'aws_secret_access_key = [masked]'],
  [token('sk-proj-', 48), '[masked]'],
  [`${keyBlock(token('', 64), token('', 64))}\nand so on`, '[masked]\nand so on'],
  [`${keyBlock(token('', 64), 'aB==', '-----END OPENSSH PRIVATE KEY-----')} ok`, '[masked] ok'],
  ['redis://:p4ss@cache/0', 'redis://:[masked]@cache/0'],
  ['amqp://bob:p@ss@broker:5672', 'amqp://bob:[masked]@broker:5672'],
  ['Authorization: Bearer abcdefgh', 'Authorization: Bearer [masked]'],
  ['send Bearer 9f8e7d6c5b4a', 'send Bearer [masked]'],
  ['eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln', '[masked]'],
  ['export DB_PASSWORD=letmein now', 'export DB_PASSWORD=[masked] now'],
  ['STRIPE_KEY="two words"', 'STRIPE_KEY="[masked]"'],
  ['{"apiKey": "abc"}', '{"apiKey": "[masked]"}'],
  ['db_pass=opensesame', 'db_pass=[masked]'],
  ['DBPASS=k9 SSHKEY=k8 stripe_key=k12abcdef', 'DBPASS=[masked] SSHKEY=[masked] stripe_key=[masked]'],
  ['amqp://root:pa/ss@db/x', 'amqp://root:[masked]@db/x'],
  ['curl -s -u admin:pw1 x; tool --password pw2', 'curl -s -u admin:[masked] x; tool --password [masked]'],
  [
    'vscode://file/home/kim/x -I/home/kim/inc \\\\wsl$\\Ubuntu\\home\\kim\\x',
    'vscode://file~/x -I~/inc \\\\wsl$\\Ubuntu~\\x',
  ],
  ['password: letmein', 'password: [masked]'],
  ['**Password:** hunter2', '**Password:** [masked]'],
  ['token: `abc123`', 'token: `[masked]`'],
  ['ask Zoë.k+x@mail.example.org.', 'ask [masked].'],
  ['連絡はkim@example.jpまで', '連絡は[masked]まで'],
  ['in /Users/kim/code and /home/kim.', 'in ~/code and ~.'],
  ['C:\\Users\\Kim Lee\\notes or C:\\\\Users\\\\kim\\\\x', '~\\notes or ~\\\\x'],
  ['file:///home/kim/a /mnt/c/Users/kim/b /root/c', 'file://~/a ~/b ~/c'],
  ['.claude/projects/-Users-kim-code/x', '.claude/projects/~-code/x'],
  ['/private/tmp/claude-501/-Users-kim-code/x /tmp/a/-home-kim-code', '/private/tmp/claude-501/~-code/x /tmp/a/~-code'],
  ['file:///c%3A/Users/kim/x ?dir=%2Fhome%2Fkim%2Fx', 'file://~/x ?dir=~%2Fx'],
  ['/Volumes/Old Disk/Users/kim/x /mnt/backup/home/kim/y /cygdrive/c/Users/kim', '~/x ~/y ~'],
  ...[
    'const apiKey: string = "§";',
    'API_KEY: Optional[str] = "§"',
    'const API_KEY: &\'static str = "§";',
    'var apiKey string = "§"',
    'let token = String::from("§");',
    'char password[] = "§";',
    'api_key <- "§"',
    'os.environ["API_KEY"] = "§"',
    "$config['db_password'] = '§';",
    "define('DB_PASSWORD', '§');",
    'System.setProperty("mail.password", "§")',
    'source.setPassword("§")',
    '#define WIFI_PASSWORD "§"',
    'SECRET_KEY = b"§"',
    '<password>§</password>',
    '<add key="ApiKey" value="§" />',
    '- name: DB_PASSWORD\n  value: §',
    'ENV API_KEY §',
    'set -gx API_TOKEN §',
    'SMTP_PASSWORD=§',
    'API_KEY=§ # for staging',
    'password: §',
    'The wifi password: §',
    'password:: §',
    'mysql -u root -p"§" shop',
    "CREATE USER kim IDENTIFIED BY '§'",
  ].map((line) => [line.replace('§', 'tulip 4 bulb'), line.replace('§', '[masked]')]),
  ['Server=x;Uid=sa;Pwd=tulip4', 'Server=x;Uid=sa;Pwd=[masked]'],
  ['mysql -u root -ptulip4 shop', 'mysql -u root -p[masked] shop'],
  ...['gsk_', 'xai-', 'pplx-', 'r8_', 'sbp_', 'dop_v1_', 'whsec_', 'nvapi-'].map((prefix) => [
    `use ${token(prefix, 40)}.`,
    'use [masked].',
  ]),
  [`https://discord.com/api/webhooks/1234/${token('', 30)}`, 'https://discord.com/api/webhooks/[masked]'],
  [`https://example.org/api/webhook/${token('', 30)} ok`, 'https://example.org/api/webhook/[masked] ok'],
];

test.each(MASKED)('masks %j', async (text, masked) => {
  expect(await mask(text)).toBe(masked);
});

test.each([
  'The secret: start early, and keep going.',
  'The bearer responsibilities are listed.',
  'MAX_TOKENS=4096 and MONKEY=1 and API_KEY=$API_KEY',
  'if token == expected',
  'function open(token: string, password: string) {}',
  'const apiKey = process.env.API_KEY;',
  'Token::Ident, re_compile_all_the_patterns_again and mysql -p shop',
  'See /docs/webhooks/getting-started and the-home-page-link',
  'Password: we agreed never to store one.',
  'sort_key=headline and http://localhost:4321/@fs/x',
  'The primary key = the id.',
  'https://example.org/home/about and icon@2x.png and pkg@1.2.3',
  'A risk-assessment-for-the-whole-project and sk-learn-style-estimators-only',
])('leaves %j alone', async (text) => {
  expect(await mask(text)).toBe(text);
});

test('masks listed text in any case, across lines, and as plain text', async () => {
  expect(await mask('ACME\nLtd and a.b and axb', ['Acme Ltd', 'a.b'])).toBe('[masked] and [masked] and axb');
});

test('masking twice changes nothing more, even with a listed word inside the mask', async () => {
  const pieces = fc.array(fc.constantFrom(...MASKED.map(([text]) => text), 'ask', 'plain words'), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(pieces, async (texts) => {
      const once = await mask(texts.join('\n\n'), ['ask']);
      expect(await mask(once, ['ask'])).toBe(once);
    }),
    { seed: 3 },
  );
});

test('masks every field, and counts each value with its place', async () => {
  const fields = [
    'project',
    'category',
    'function',
    'keywords',
    'context',
    'importance',
    'confidence',
    'influence',
    'id',
    'supersedes',
    'author',
  ];
  const note = tag('Acme.', {
    ...Object.fromEntries(fields.map((field) => [field, `${field} acme`])),
    api_key: 'abc123',
  });
  const { trail, archive } = await loadFiles({ 'a.md': `\n\n${note}` }, { mask: ['acme'] });
  expect(JSON.stringify(trail.savepoints)).not.toMatch(/acme|abc123/i);
  expect(archive.tally.masked).toHaveLength(fields.length + 2);
  expect(archive.tally.masked[0]).toMatchObject({
    kind: 'listed text',
    path: expect.stringMatching(/a\.md$/),
    line: 3,
  });
});
