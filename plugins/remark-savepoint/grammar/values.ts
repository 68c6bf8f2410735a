import { oneLine } from './prose.js';

const WRAPPED = /^(?:\[([^[\]]*)\]|"([^"]*)"|'([^']*)'|“([^“”]*)”)$/;
const BLANK_TO_FILL =
  /^(?:\[[^[\]]*\]|<[^<>]*>|\{[^{}]*\}|\{\{[^{}]*\}\}|\$\([^()]*\)|\$\{[^{}]*\}|\$[a-z_]\w*|%s|_{2,}|\.{3}|…)\.?$/i;
const TIME_PATTERN = /yyyy|\bhh:mm|-mm-|xx|__|\$[({a-z]|\{|<|%[a-z]|iso[ _-]?8601|\.{3}|…/i;

/** A field's value on one line, without the brackets or quotes around it. */
export function bareValue(written: string): string {
  const value = oneLine(written);
  const inner = WRAPPED.exec(value)?.slice(1).join('');
  return inner === undefined ? value : bareValue(inner);
}

/** Keywords written with commas, as hashtags or as a list. */
export function splitKeywords(value: string): string[] {
  const keywords = value
    .split(/[,，、]/)
    .flatMap((part) => (part.trim().startsWith('#') ? part.split(/(?:^|\s)#+/) : [part]))
    .map(bareValue);
  return [...new Set(keywords)].filter((keyword) => keyword !== '');
}

export function isPlaceholder(text: string): boolean {
  return BLANK_TO_FILL.test(oneLine(text));
}

/** For a timestamp that could not be read: whether it was never filled in, as opposed to filled in badly. */
export function isTimePlaceholder(written: string): boolean {
  return TIME_PATTERN.test(written) || (isPlaceholder(written) && !/\d/.test(written));
}
