function wordsIn(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** Words that say nothing of a subject: English grammar, and the commonest words of some neighbouring languages. */
export const STOP_WORDS = new Set(
  wordsIn(`
    about above across actually after again against all almost along already also although always am among an and
    another any anyone anything are around as at away be because been before being below between both but by can
    cannot could did do does doing done down during each either else enough even ever every everyone everything few
    for from further had has have having he her here hers him his how however if in instead into is it its itself just
    least less longer many may me might more most much must my neither never no nobody none nor not nothing now of off
    often on once only onto or other others our ours out over own per rather really same shall she should since so some
    someone something still such than that the their them then there these they this those though through to too
    under until up upon us very via was we well were what when where whether which while who whom whose why will with
    within without would yes yet you your
    aren couldn didn doesn don hasn haven isn ll re shouldn ve wasn weren won wouldn
    al como con de del el en es la las lo los más para pero por que se sin su un una
    au aux avec ce dans des du est et le les ne nous pas plus pour qui sur une
    auf das dem den der die ein eine einen für im ist mit nicht nur statt und von wir zu
    ao com da dos em não os um uma che di il non
    без вместо все для за из как мы на не но от по что это
  `),
);

/** Words that turn up in writing on any subject. However rare in one project, they are weak evidence alone. */
export const EVERYDAY_WORDS = wordsIn(`
  add allow apart ask back bad become begin best better big bring build built buy call came case change come correct cut day decide
  decision drop early easy end exist far final find first fix follow found full gave get give go goes gone good got half
  high hold hour keep kept know large last late later leave left let like little long look lose lost low made main make
  matter mean minute month move need new next old open part people place point put ran read real remain remove replace
  revise right run said say second see set short show side single small start stay stop swap switch take taken tell
  thing think third time took top try turn use want way week went whole work write wrong year
  january february march april june july august september october november december today yesterday morning night
  savepoint project
  ability aka consider create current etc extend improve include introduce possible proposal propose provide purpose
  several support usage various
`);

/** By value, so that `twelve` meets `12`. */
export const NUMBER_WORDS = new Map([
  ...wordsIn(`
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty
  `).map((word, value) => [word, value] as const),
  ...wordsIn('thirty forty fifty sixty seventy eighty ninety').map((word, index) => [word, 30 + index * 10] as const),
]);
