/** True when `typed` is `word` with one letter added, dropped or changed, or with two neighbours swapped. */
export function isTypoOf(word: string, typed: string): boolean {
  if (typed === word) return false;
  let shared = 0;
  while (word[shared] === typed[shared]) shared++;
  const [meant, got] = [word.slice(shared), typed.slice(shared)];
  const swapped = meant.charAt(1) + meant.charAt(0) + meant.slice(2);
  return got.slice(1) === meant || got === meant.slice(1) || got.slice(1) === meant.slice(1) || got === swapped;
}
