import { gitSync } from '../files/git.js';
import { branchOf, worktreesOf } from '../store/location.js';

const BRANCHES = 'refs/heads/';
const STASH = 'refs/stash';

export interface Tip {
  commit: string;
  /** Where its files are. A stash keeps those that were untracked in a commit of their own. */
  tree: string;
  /** As a message names it. */
  where: string;
  isCheckedOut: boolean;
}

/** The branches and stashes of a folder's repository that have something which its present branch has not. */
export function unmergedTipsOf(folder: string): Tip[] {
  const listed = (...words: string[]) =>
    (gitSync(folder, words) ?? '').split('\n').flatMap((line) => (line ? [line.split(' ')] : []));
  const checkedOut = worktreesOf(folder).map(branchOf);
  const refs = listed('for-each-ref', '--no-merged=HEAD', '--format=%(objectname) %(refname)', BRANCHES, STASH);
  return refs.flatMap(([commit = '', ref = '']) => {
    const name = ref.slice(BRANCHES.length);
    if (ref !== STASH)
      return { commit, tree: commit, where: `branch "${name}"`, isCheckedOut: checkedOut.includes(name) };
    return listed('stash', 'list', '--format=%H %gd').flatMap(([commit = '', where = '']) =>
      [commit, `${commit}^3`].map((tree) => ({ commit, tree, where, isCheckedOut: false })),
    );
  });
}
