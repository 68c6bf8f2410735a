import { z } from 'zod';
import { didYouMean } from '../common/nearest.js';

/** What the user calls the value at a path. */
export type NameOf = (path: PropertyKey[]) => string;

const keyAt: NameOf = (path) => (path.length > 0 ? `"${z.core.toDotPath(path)}"` : 'The configuration');

/** Says what is wrong with a configuration, key by key. */
export function describeIssues(error: z.ZodError, schema: z.ZodType, input: unknown, nameOf = keyAt): string {
  return error.issues.map((issue) => describeIssue(issue, schema, input, nameOf)).join(' ');
}

function describeIssue(issue: z.core.$ZodIssue, schema: z.ZodType, input: unknown, nameOf: NameOf): string {
  if (issue.code === 'unrecognized_keys') {
    const known = keysAt(schema, issue.path);
    return issue.keys
      .map((key) => {
        const [outer = '', inner] = key.split('.');
        if (inner && known.includes(outer)) return `"${key}" is written as { "${outer}": { "${inner}": … } }.`;
        return `${nameOf([...issue.path, key])} is not a setting.${didYouMean(key, known)}`;
      })
      .join(' ');
  }
  const value = issue.path.reduce((parent, key) => Reflect.get(Object(parent), key), input);
  const expected = issue.message.replace(/^Invalid \w+: /, '');
  return `${nameOf(issue.path)} is ${JSON.stringify(value) ?? 'missing'}: ${expected}.`;
}

function keysAt(schema: unknown, path: PropertyKey[]): string[] {
  if (schema instanceof z.ZodOptional) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodArray) return keysAt(schema.element, path.slice(1));
  if (schema instanceof z.ZodRecord) return keysAt(schema.valueType, path.slice(1));
  if (!(schema instanceof z.ZodObject)) return [];
  return path.length === 0 ? Object.keys(schema.shape) : keysAt(schema.shape[String(path[0])], path.slice(1));
}
