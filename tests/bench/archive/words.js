const list = (text) => text.trim().split(/\s+/);

export const COMMON = list(`
  the of to and a in is that it for we on with as this be not are at by or from but if an will can should when
  which each than then so only more before after because without also still every into over one two same other
`);

const NOUNS = list(`
  cache index query page file test build route queue batch schema field record token branch layout margin draft
  chapter scene budget invoice ledger backup mirror volume sensor driver socket thread buffer window filter label
  column table report metric alert policy client server worker session cursor folder bundle module handler parser
  reader editor canvas palette outline garden border harvest recipe survey sample signal channel vendor contract
  release version feature ticket review deadline estimate receipt refund account profile upload archive snapshot
  gateway cluster replica pattern template heading caption footnote preview sidebar toolbar timer counter lantern
  bridge valley harbour station market kitchen cellar ladder compass journal lesson student quarter season point
`);

const VERBS = list(`
  check load render merge sort limit mount publish export import extend restart collect convert connect fetch
  record repair respond adjust predict retain select shift trust weigh paint plant count test draft insert detect
  launch lock mark pack post print reject return stream track train turn unlock watch work answer borrow follow
`);

const QUALITIES = list(`
  slow quick plain strict loose shared local remote nightly weekly stale fresh narrow wide quiet noisy cheap
  costly early late hidden public private manual partial nested sparse dense stable fragile warm cold inner outer
`);

const PREFIXES = list('re un pre over under out co mis');
const inflected = (verb) => [verb, `${verb}ed`, `${verb}ing`];

/** About 6,000 words, the commonest first. */
export const VOCABULARY = [
  ...NOUNS,
  ...VERBS.flatMap(inflected),
  ...QUALITIES,
  ...NOUNS.map((noun) => `${noun}s`),
  ...PREFIXES.flatMap((prefix) => VERBS.flatMap(inflected).map((verb) => prefix + verb)),
  ...NOUNS.slice(0, 40).flatMap((first) => NOUNS.map((second) => first + second)),
];

export const IMPERATIVES = list('Use Keep Drop Move Split Merge Cache Store Prefer Replace Publish Limit Defer Rename');
export const CATEGORIES = list('architecture design process tooling research data naming scope testing operations');
export const PROJECTS = list('amber birch cedar delta ember fjord').flatMap((name) =>
  list('api app book lab site').map((kind) => `${name}-${kind}`),
);
