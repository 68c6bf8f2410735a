import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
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
  ['{password: letmein, proxy: true}', '{password: [masked], proxy: true}'],
  ['{password: $PASS, proxy: true}', '{password: $PASS, proxy: true}'],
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
  ...[
    ...['4111 1111 1111 1111', '5555-5555-5555-4444', '4012888888881881', '3782 822463 10005', '2223003122003222'],
    ...[
      'DE89 3704 0044 0532 0130 00',
      'GB82WEST12345698765432',
      'fr14 2004 1010 0505 0001 3m02 606',
      'NO9386011117947',
      'MT84 MALT 0110 0001 2345 MTLC AST0 01S',
    ],
    ...[
      '+1 (415) 555-0132',
      '+14155550132',
      '+44 (0)20 7946 0958',
      '+49 30 901820',
      '+33 6 12 34 56 78',
      '(+34) 612 345 678',
    ],
    ...[
      '+91 98765 43210',
      '+81-3-1234-5678',
      '+55 11 91234-5678',
      '+372 5123 4567',
      '0044 20 7946 0958',
      '+1.415.555.0132',
    ],
    ...[
      '(415) 555-0132',
      '415-555-0132',
      '415.555.0132',
      '1-800-555-0199',
      '020 7946 0958',
      '07700 900123',
      '06 12 34 56 78',
    ],
    ...[
      '0171/1234567',
      '(02) 9876 5432',
      '0412 345 678',
      '090-1234-5678',
      '138 0013 8000',
      '(11) 91234-5678',
      '044 668 18 00',
    ],
  ].map((number) => [`Use ${number}, or ${number}.`, 'Use [masked], or [masked].']),
  ['4111 1111 1111 1111 12/29 and card=4111111111111111', '[masked] 12/29 and card=[masked]'],
  ['BE68 5390 0754 7034 from now', '[masked] from now'],
  ['+1 415 555 0132 24 hours a day', '[masked] 24 hours a day'],
  ['Tel. 612 345 678, "phone": "4155550132", tel:5550132', 'Tel. [masked], "phone": "[masked]", tel:[masked]'],
  ['call me on 98765 43210 電話：0312345678まで', 'call me on [masked] 電話：[masked]まで'],
  ['https://example.org/users/kim@example.org/ git@kim.example', 'https://example.org/users/[masked]/ [masked]'],
  [
    "[[Lawyer's name|a friend]], [[Wills]], ![[Lawyer.png|200]] ![[Lawyer]]",
    'a friend, [[Wills]], [Image left out] [Attachment left out]',
  ],
  ['password = Tulip(bulb)', 'password = [masked]'],
  ['API_KEY = decode("tulip4")', 'API_KEY = [masked]'],
  ['PIN_SECRET=4096 key=TulipBulbs', 'PIN_SECRET=[masked] key=[masked]'],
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
  'https://www.mail-archive.com/dev@example.org/msg1.html https://mail.example.org/archives/list/dev@example.org/thread/A/',
  'git clone git@github.com:owner/name.git or ssh://git@code.example.org/name',
  'Write `[[note|alias]]`, or:\n```\n[[note|alias]]\n```',
  'ES2041 classes are used here',
  'Query{key=SortKey{type=UID, size=0}}',
  'token = lexer.next(input)\npassword = getpass()\nMAX_KEY_LENGTH = 8192\n{"next_token":null}',
  '4111 1111 1111 1112 and DE89 3704 0044 0532 0130 01',
  '0.4111111111111111 /status/4111111111111111 "id": 4111111111111111 a4111111111111111',
  '1000 4111 1111 1111 1111 2000',
  '2026-03-14 09:26:53 +0100, 03/14/2026 0926, 01.02.2026 10.30, 1773480413000, 20260314092653',
  '+2026-03-14 10:30\n+44.201.100.200\n+1773480413000\n+2147483647\n+31536000000',
  '1.0.0+14155550132, 10.0.19041.1288, 192.168.100.200, 550e8400-e29b-41d4-a716-446655440000',
  '+48.858222123, +33.8688 151.2093, +44.9778 -93.2650, +49 000 000 000',
  'ISBN 978-0-306-40615-7, 0-306-40615-2, doi:10.1000/415-555-0132, ORCID 0000-0002-1825-0097',
  '| 512 256 1024 | 612 345 678 | 0101 1010 1100 | 01 02 03 04 05 | ff 01 23 45 67 89 ab |',
  'The phone 2026-03-14, the hotel 1234567 and x+14155550132',
])('leaves %j alone', async (text) => {
  expect(await mask(text)).toBe(text);
});

test('masks listed text in any case, across lines, and as plain text', async () => {
  expect(await mask('ACME\nLtd and a.b and axb', ['Acme Ltd', 'a.b'])).toBe('[masked] and [masked] and axb');
});

async function maskWith(text, ...lists) {
  const masker = await Masker.for(
    [text],
    lists.map((list) => ({ mask: [], unmask: [], ...list })),
  );
  return { text: masker.mask(text, {}), masked: masker.masked };
}

test('names the entry of each listed match, and the longer word that it hit', async () => {
  const { text, masked } = await maskWith(
    'nar, Narrator, Narを, 田中さん, narwhal@example.org, Narnia',
    { mask: ['Nar', '田中', 'nia'] },
    { mask: ['Nar'] },
  );
  expect(text).toBe('[masked], [masked]rator, [masked]を, [masked]さん, [masked], [masked][masked]');
  expect(masked.map(({ kind, entry, word }) => [entry ?? kind, word].join(' ').trim())).toEqual([
    'e-mail address',
    'Nar',
    'Nar Narrator',
    'Nar',
    'Nar',
    'Nar',
    '田中',
    'nia',
  ]);
});

test('masks the whole of two entries that overlap', async () => {
  expect(await mask('Kim Lee Ltd', ['Kim Lee', 'Lee Ltd'])).toBe('[masked]');
});

test('unmask frees what lies inside it from its own list, and the first also from the built-in rules', async () => {
  const text = 'Nar, NARRATOR, info@example.org, myinfo@example.org';
  const freeing = { mask: ['Nar'], unmask: ['narrator', 'Info@example.org'] };
  expect((await maskWith(text, freeing)).text).toBe('[masked], NARRATOR, info@example.org, [masked]');
  expect((await maskWith(text, {}, freeing)).text).toBe('[masked], NARRATOR, [masked], [masked]');
  expect((await maskWith(text, freeing, { mask: ['Nar'] })).text).toBe(
    '[masked], [masked]RATOR, info@example.org, [masked]',
  );
});

afterEach(() => vi.doUnmock('node:os'));

test.each([
  ['/u/owner', 'in /u/owner/a, file:///u/owner and /u/owner.', 'in ~/a, file://~ and ~.'],
  ['/u/owner/', '?d=%2Fu%2Fowner%2Fa "\\/u\\/owner" projects/-u-owner-code', '?d=~%2Fa "~" projects/~-code'],
  ['/u/owner', '/u/owners /u/owner-2 example.org/u/owner', '/u/owners /u/owner-2 example.org/u/owner'],
  ['/home/staff/kim lee', '/home/staff/kim lee/a /home/staff/kim%20lee/b', '~/a ~/b'],
  ['D:\\Profiles\\kim', 'D:\\Profiles\\kim\\a /mnt/d/Profiles/kim D--Profiles-kim-a', '~\\a ~ ~-a'],
  ['/data', '/data/a /data/home/kim/b tool -data http://data/c', '~/a ~/b tool -data http://data/c'],
  ['/', '/etc/a and / or -', '/etc/a and / or -'],
])('with the home folder %s, masks %j', async (home, text, masked) => {
  vi.resetModules();
  vi.doMock('node:os', async (original) => ({ ...(await original()), homedir: () => home }));
  const fresh = await import('../../../src/archive/masking/masker.js');
  expect((await fresh.Masker.for([text], [])).mask(text, {})).toBe(masked);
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
