import { join } from 'node:path';
import { attempt } from '../../common/errors.js';
import { jsonIn, stringOf } from '../../common/json.js';

/** The folder that was open, given its folder under `workspaceStorage` in VS Code or an editor made from it. */
export function workspaceFolder(storage: string, readText: (path: string) => string): string | null {
  const { folder, workspace } = jsonIn(readText(join(storage, 'workspace.json')));
  const uri = stringOf(folder) ?? /^(.*)\.code-workspace$/.exec(stringOf(workspace) ?? '')?.[1];
  return (uri && attempt(() => decodeURIComponent(new URL(uri).pathname))) ?? null;
}
