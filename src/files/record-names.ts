// What a path says about whether a file is a decision record.
import { basename, dirname, extname } from 'node:path';
import { extensionOf, kindByName } from './kinds.js';

export type Markup = 'markdown' | 'asciidoc' | 'rst';

const RECORDS_FOLDER =
  /^[._]?(?:\d+[-_. ]+)?(?:(?:\p{L}+[-_ ])?adrs?|(?:\p{L}+[-_ ]){0,2}decisions|(?:(?:arch\w*|design|tech\w*)[-_ ]?)?decisions?(?:[-_ ]?(?:records?|logs?))?|\p{L}*entscheidungen|décisions|decisiones|decis[õo]es|(?:架构)?决策(?:记录)?|(?:意思)?決定(?:記録)?)$/iu;
const OTHER_FOLDER =
  /(?:^|[-_ ])(?:meetings?|minutes|agendas?|standups?|retros?|tutorials?|lessons?|guides?|how-?tos?|templates?|assets|attachments|images|protokolle|réunions|reuni[oõ]n?es)(?:$|[-_ ])|議事録|会议/i;
const INDEX = /^(?:0+[-_ .]+)?(?:adrs?[-_ ])?(?:_?index|readme|toc|summary|_sidebar)(?:\.[\w-]+)?$/i;
/** A numbered record may be about templates. */
const TEMPLATE =
  /^(?:\D*|\D*0+[-_ ](?:\w+[-_ ])?|\D*\d+[-_ ](?:adr[-_ ])?(?=\w+$(?<!\w{9})))(?:template|vorlage|modèle|plantilla|模板|テンプレート)/i;
const DATED = /^(?:adr[-_ ]?)?(?:19|20)\d\d[-_.]?[01]\d[-_.]?[0-3]\d/i;
const NUMBER_AFTER_ADR = /^(?:[a-z]+[-_ ])?adr[-_ #]*(?:[a-z]+[-_ ]){0,2}(\d{1,5})(?!\d)/i;
const NUMBER =
  /^(?:[A-Z]{1,6}[-_ ](?=\d)|(?:[Dd]ecision|dec|dr|rfc|[Nn][or]\.)[-_ ]?|[A-Za-z]{1,8}[-_ ]?(?=0))?(\d{1,5})(?!\d)/;

export function markupOf(path: string): Markup | undefined {
  const ending = extensionOf(path);
  if (ending === 'adoc' || ending === 'asciidoc') return 'asciidoc';
  if (ending === 'rst') return 'rst';
  const kind = kindByName(path);
  return kind === 'markdown' || kind === 'mdx' ? 'markdown' : undefined;
}

/** The file, or its folder where a record has one to itself, as in `adr/0007-roof/README.md`. */
export function recordPathOf(path: string): string {
  const folder = dirname(path);
  const hasOwnFolder = INDEX.test(stemOf(path)) && isRecordsFolder(dirname(folder)) && isNumbered(basename(folder));
  return hasOwnFolder ? folder + extname(path) : path;
}

/** Without its folders and its ending. */
export function recordNameOf(path: string): string {
  return stemOf(recordPathOf(path));
}

/** The same name, from the address of a link. */
export function recordNameInLink(address: string): string {
  const last =
    address
      .replace(/\/(?:(?:readme|index)\.\w+)?$/i, '')
      .split('/')
      .at(-1) ?? '';
  return last.replace(/\.(?:mdx?|markdown|adoc|asciidoc|rst|html)$/i, '');
}

/** Null for a name that begins with a date, as log4brains' do. */
export function numberInName(name: string): number | null {
  const digits = DATED.test(name) ? undefined : (NUMBER_AFTER_ADR.exec(name) ?? NUMBER.exec(name))?.[1];
  return digits === undefined ? null : Number(digits);
}

export function isNumbered(name: string): boolean {
  return DATED.test(name) || numberInName(name) !== null;
}

export function isRecordsFolder(folder: string): boolean {
  return RECORDS_FOLDER.test(basename(folder).normalize());
}

/** Such as a folder of meeting notes or tutorials, whose files are numbered too. */
export function isOtherFolder(folder: string): boolean {
  return OTHER_FOLDER.test(basename(folder)) && !isRecordsFolder(folder);
}

/** Whether it lies in a folder that is named for records or in a category of one, or is itself called an ADR. */
export function isFiledAsRecord(path: string): boolean {
  const folder = dirname(recordPathOf(path));
  if (isOtherFolder(folder)) return false;
  const isCategory = isRecordsFolder(dirname(folder)) && !isNumbered(basename(folder));
  return isRecordsFolder(folder) || isCategory || NUMBER_AFTER_ADR.test(stemOf(path));
}

/** Whether it must be read whatever it holds. Its neighbours may show that a numbered file is a record. */
export function mayBeRecord(path: string): boolean {
  return markupOf(path) !== undefined && (isFiledAsRecord(path) || numberInName(stemOf(path)) !== null);
}

export function skippedAs(path: string): 'an index' | 'a template' | undefined {
  const name = recordNameOf(path);
  if (INDEX.test(name)) return 'an index';
  // A template takes the first number or the last. Any other is a record about templates, unless its title says not.
  const isInSequence = /^0*(?!(?:1|9{3,})\D)[1-9]\d*\D/.test(name);
  return TEMPLATE.test(name) && !isInSequence ? 'a template' : undefined;
}

function stemOf(path: string): string {
  return basename(path, extname(path));
}
