// The terminal's side of `init --assistant`: what was written, and what will be read and run from now on.

import { resolve } from 'node:path';
import { groupBy } from '../common/group.js';
import { expandHome, LOCAL_FILE, portablePath } from '../common/paths.js';
import { settleProject } from '../config/former-folders.js';
import { joinedBy, TO_LEAVE } from '../config/joined.js';
import { secretsOf } from '../config/secrets.js';
import { resolveEvenIfEmpty } from '../config/settings.js';
import { ADDED_NOTE, addedNoteIn } from '../config/trail-files.js';
import { textOfFile } from '../files/text.js';
import { ASSISTANTS, type AssistantName } from '../init/assistants.js';
import { connectAssistant, connectedIn, disconnectAssistant } from '../init/connect.js';
import { type Outcome, removeIfEmpty } from '../init/files.js';
import { ownLogsOf } from '../init/find-logs.js';
import { addOwnLogs, checkJoinable, joinTrail, removeOwnLogs } from '../init/local-settings.js';
import { gitFoldersOf } from '../store/location.js';
import { readTags } from '../tags/read-tags.js';
import { log, logError, print } from './terminal.js';

const LACKS_SECRETS = `One step is left, because this trail has secret rules, such as masks, that this machine lacks. Until it has them, new savepoints are withheld and no talk is saved.
Copy those rules into ${LOCAL_FILE} from that file on the machine that has them, and run "savepoint-trail collect".`;

export function setUpAssistant(root: string, name: AssistantName, join: string | undefined): void {
  const trail = join === undefined ? undefined : resolve(expandHome(join));
  if (trail) checkJoinable(root, trail);
  const logs = ownLogsOf(ASSISTANTS[name], root);
  const added = readTags(textOfFile(addedNoteIn(root))).tags.flatMap(({ record }) => record.project ?? []);
  const project = settleProject(root, added, { isClone: connectedIn(projectFolderOf(root)).length > 0 });
  const { outcomes, launcher } = connectAssistant(projectFolderOf(root), root, name);
  printOutcomes([...outcomes, addOwnLogs(root, logs), ...(trail ? joinTrail(root, trail) : [])]);
  const lacksSecrets = secretsOf(resolveEvenIfEmpty({}, root)).missing.length > 0;
  if (lacksSecrets) logError(LACKS_SECRETS);
  log(
    `${lacksSecrets ? 'Then the assistant can' : 'The assistant can now'} search your savepoints and add new ones. What it reads goes to its provider, as your prompts do.`,
    `It reads this folder's trail, and the chats that were held in this folder from ${logs.map((path) => portablePath(path, root)).join(' and ')}.`,
    ...(project ? [`Its project is "${project}", like that of the savepoints that are here already.`] : []),
    ...(trail
      ? [`From the trail in ${trail} it reads this project, and the savepoints that replace its decisions.`]
      : []),
    'At the start of a chat it runs "savepoint-trail hook start", which prints the brief.',
    'At the end it runs "savepoint-trail hook end", which saves new savepoints and their talk to the uncommitted store.',
    ...(launcher.file ? [`The command is not on your PATH, so it is found through ${launcher.file}.`] : []),
    'Next:',
    `- ${ASSISTANTS[name].nextStep}`,
    `- Run "savepoint-trail serve" to see the trail, and "savepoint-trail init --assistant ${name} --remove" to undo this.`,
  );
}

export function removeAssistant(root: string, name: AssistantName): void {
  const folder = projectFolderOf(root);
  const outcomes = disconnectAssistant(folder, name);
  const isLast = connectedIn(folder).length === 0;
  const trail = isLast ? joinedBy(root) : undefined;
  outcomes.push(
    removeOwnLogs(root, ownLogsOf(ASSISTANTS[name], root), isLast),
    ...(isLast ? removeIfEmpty(root, ADDED_NOTE) : []),
  );
  const changed = outcomes.filter(({ action }) => action !== 'kept');
  printOutcomes(changed);
  log(
    changed.length > 0
      ? 'Your savepoints and the talk that was saved stay as they are.'
      : 'There was nothing to take out.',
    ...(trail
      ? [`The repository is still part of the trail in ${trail}, whose hides and masks hold here. ${TO_LEAVE}`]
      : []),
  );
}

export function printOutcomes(outcomes: Outcome[]): void {
  const words = { wrote: 'Wrote', updated: 'Updated', removed: 'Removed', kept: 'Kept' };
  // A file that was changed twice is named once, by what was done to it first.
  const firstOf = (own: Outcome[]) => own.find(({ action }) => action !== 'kept') ?? own[0] ?? [];
  const distinct = [...groupBy(outcomes, ({ name }) => name).values()].flatMap(firstOf);
  print(
    distinct
      .map(({ name, action }) => `${words[action]} ${name}${action === 'kept' ? ', which already exists' : ''}`)
      .join('\n'),
  );
}

/** An assistant looks for its settings at the top of the project, wherever in it `init` was run. */
function projectFolderOf(root: string): string {
  return gitFoldersOf(process.cwd()) ? root : process.cwd();
}
