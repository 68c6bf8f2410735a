let missed = 0;

export function heading(text) {
  console.log(`\n${text}`);
}

/** One figure, and whether it is within its limit. */
export function figure(value, unit, { atMost, atLeast } = {}) {
  const text = `${value >= 100 ? Math.round(value).toLocaleString('en') : value.toPrecision(3)} ${unit}`;
  if (atMost === undefined && atLeast === undefined) return text;
  const isMet = atMost === undefined ? value >= atLeast : value <= atMost;
  if (!isMet) missed++;
  return `${text} (${isMet ? 'meets' : 'MISSES'} ${(atMost ?? atLeast).toLocaleString('en')})`;
}

export function row(name, ...figures) {
  console.log(`  ${name.padEnd(30)} ${figures.filter(Boolean).join(', ')}`);
}

/** A timed command: its median, its ratio to a baseline, its peak memory and its stages. */
export function timing(name, { seconds, megabytes, baseline, stages = [] }, { ratio, maxMegabytes } = {}) {
  row(
    name,
    figure(seconds, 's'),
    baseline &&
      figure(seconds / baseline.seconds, `× ${baseline.name}'s ${figure(baseline.seconds, 's')}`, { atMost: ratio }),
    megabytes > 0 && figure(megabytes, 'MB', { atMost: maxMegabytes }),
  );
  if (stages.length > 0) row('', ...stages);
}

export function missedLimits() {
  return missed;
}
