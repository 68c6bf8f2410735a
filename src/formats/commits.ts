import { errorCode } from '../common/errors.js';
import { git, isShallow, repositoryOf } from '../files/git.js';
import type { Report } from '../files/rules.js';
import { parseText } from '../tags/parse-text.js';
import { isPrivateNote } from '../tags/private-note.js';
import { speech } from './shared/messages.js';
import { timeOf } from './shared/time.js';
import type { Log } from './types.js';

/** Trailers such as `Signed-off-by:` name people and give their addresses. */
const PERSON_TRAILER = /^(?:[\w-]+-by|cc|author|from): .*\n?/gim;

/** Each commit that may hold a tag, as a note. Of a folder inside a repository, the commits that change it. */
export async function readCommits(folder: string, report: Report): Promise<Log[]> {
  const top = repositoryOf(folder);
  const search = ['--regexp-ignore-case', '--grep=savepoint', '--grep=timeline', '--encoding=UTF-8'];
  try {
    if (await isShallow(folder))
      report('unread-history', 'This is a shallow clone, so its older commits were not read.');
    const revisions = ['--ignore-missing', 'HEAD', ...(top === folder ? ['--'] : ['--full-history', '--', '.'])];
    const history = await git(folder, 'log', '-z', '--reverse', '--format=%H%n%at%n%B', ...search, ...revisions);
    return history
      .split('\0')
      .slice(0, -1)
      .map((commit) => logOf(commit, top));
  } catch (error) {
    const reason = errorCode(error) === 'ENOENT' ? 'git is not installed' : 'git refused to read it';
    report('unread-history', `Its commits were not read, because ${reason}.`);
    return [];
  }
}

function logOf(commit: string, folder: string | null): Log {
  const [id = '', seconds, ...lines] = commit.split('\n');
  const said = speech('note', lines.join('\n').replace(PERSON_TRAILER, ''));
  const parsed = parseText(said.text);
  return {
    messages: [{ id, parent: null, ...said, time: timeOf(Number(seconds)), marks: [], parsed }],
    session: null,
    folder,
    document: { linesRunOn: false, draft: isPrivateNote(parsed) },
  };
}
