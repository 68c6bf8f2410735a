import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

/** Every credential that the rules know has an unbroken run of this length, and most prose has none. */
const LONG_RUN = /(?:^|\s)\S{16}|PRIVATE KEY|_authToken/;

// The comment filter is left out, since it would let a "secretlint-disable" line in a chat switch masking off.
const config = {
  rules: rules
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({
      id: rule.meta.id,
      rule,
      options: rule.meta.id.endsWith('aws') ? { enableIDScanRule: true } : {},
    })),
};

/** The credentials that secretlint knows in these texts. They go in one call, because it keeps a profile of each. */
export async function findKnownSecrets(texts: string[]): Promise<string[]> {
  const content = texts.filter((text) => LONG_RUN.test(text)).join('\n\n');
  if (content === '') return [];
  const source = { content, filePath: 'text.txt', ext: '.txt', contentType: 'text' } as const;
  const { messages } = await lintSource({ source, options: { config, noPhysicFilePath: true } });
  const secrets = messages.map(({ range: [start, end], data = {} }) => {
    // The AWS rules report the secret's length but the start of its label.
    const named = Object.values(data).find((value) => String(value).length === end - start);
    return String(named ?? content.slice(start, end));
  });
  return [...new Set(secrets)];
}
