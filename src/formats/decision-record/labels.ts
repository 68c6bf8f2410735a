// What records call their fields and sections, in English, German, French, Spanish, Portuguese, Chinese and Japanese.

const LABELS = {
  title: 'title|titel|titre|t[ií]tulo|标题|標題|タイトル',
  status:
    '(?:adr |decision |current )?status|state|statut|[ée]tat|estado|estatus|situação|状态|狀態|ステータス|状態|状況',
  date: 'date|(?:decision|approval|acceptance) date|date (?:of decision|decided|accepted|approved|de (?:la )?décision)|(?:decided|accepted|approved)(?: on| at)?|(?:entscheidungs)?datum|fecha(?: de (?:la )?decisión)?|data(?: da decisão)?|(?:决策|决定)?日期|日付|決定日|承認日',
  created:
    'created(?: on| at| date)?|creation date|(?:start|proposal|submission|publication|effective|initial|original) date|date (?!updated|modified|last|revised|super|deprec)\\p{L}+(?:ed|en)|started|submitted|published|written|date de création|fecha de creación|data de criação|proposed(?: on)?|revdate|erstellt(?: am)?|créée? le|creado|criado em|创建(?:日期|时间)|作成日',
  updated: '(?:date )?(?:last )?(?:updated?|modified|revised)(?: on| at)?|stand|更新(?:日期?|时间)|最終更新日?',
  changelog:
    'change ?log|(?:(?:revision|change|status|document) )?history|revisions?|(?:änderungs)?historie|historique|historial|histórico|变更(?:记录|历史)|(?:変更|更新)?履歴',
  tags: 'tags|keywords|schlagw[oö]rte?r?|mots clés|etiquetas|标签|タグ',
  decision:
    '(?:the )?decisions?(?: outcome| made| and \\w+)?|outcome|proposal|chosen option|entscheidung(?:en)?|beschluss|décisions?(?: prise| retenue)?|decisi[oó]n(?:es)?(?: tomada)?|decis(?:ão|ões)(?: tomada)?|决策(?:结果|内容)?|决定|決策|決定(?:事項|内容)?',
  context: '(?:context|problem|background|kontext|hintergrund|problème|背景|上下文|コンテキスト|文脈).*',
  consequences:
    'consequences|konsequenzen|folgen|auswirkungen|conséquences|consecuencias|consequências|后果|影响|結果|影響',
  relation:
    '(?:super[sc]ede|replace|amend|extend|obsolete|override)(?:s|e?d by)|ersetzt(?: durch)?|abgelöst durch|remplace|remplacée? par|(?:reemplaza|sustituye)(?: a)?|substitui|(?:reemplazad|sustituid|substituíd)[oa] por|被?(?:取代|替代)',
  aside:
    'meta.*|more info.*|links|notes|references|related.*|authors?|deciders|summary|abstract|overview|introduction|table of contents|contents',
  meeting: 'attendees|attendance|agenda|teilnehmer|tagesordnung|ordre du jour|asistentes|参会人员?|出席者|議題',
};

export type Label = keyof typeof LABELS;

const PATTERNS = Object.entries(LABELS).map(
  ([label, words]) => [label as Label, new RegExp(`^(?:${words})$`, 'iu')] as const,
);

/** A heading may have a number or a symbol before it, and a translation after it. */
export function labelOf(written: string): Label | undefined {
  const words = written
    .normalize('NFKC')
    .replace(/\s*\(.*\)\W*$|\s+\/\s.*/, '')
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();
  return words === '' ? undefined : PATTERNS.find(([, pattern]) => pattern.test(words))?.[0];
}
