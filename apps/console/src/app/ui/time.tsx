import { useEffect, useState } from 'react';

const SHORT = {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  hourCycle: 'h23',
} as const;
const thisYear = new Intl.DateTimeFormat(undefined, SHORT);
const otherYear = new Intl.DateTimeFormat(undefined, { ...SHORT, year: 'numeric' });
const distance = new Intl.RelativeTimeFormat('en');
const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

function fromNow(seconds: number): string {
  const [unit, size] = UNITS.find(([, each]) => Math.abs(seconds) >= each) ?? ['second', 1];
  return distance.format(Math.round(seconds / size), unit);
}

function Relative({ date }: { date: Date }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return fromNow((date.getTime() - now) / 1000);
}

/** A time in the browser's zone. Its tooltip has the exact one in UTC. */
export function Time({ at, relative }: { at: string; relative?: boolean }) {
  const date = new Date(at);
  const format = date.getFullYear() === new Date().getFullYear() ? thisYear : otherYear;
  return (
    <time dateTime={at} title={at}>
      {relative ? <Relative date={date} /> : format.format(date)}
    </time>
  );
}

/**
 * Shows a message from the API. If it ends with the time of the next try in UTC, that time is shown in the browser's
 * zone.
 */
export function Sentence({ text }: { text: string | null }) {
  const [, before, day, clock] =
    /^(.*next try is at )([\d-]{10})[T ]([\d:.]+)(?:Z| UTC)\.$/s.exec(text ?? '') ?? [];
  const at = `${day ?? ''}T${clock ?? ''}Z`;
  return Number.isNaN(Date.parse(at)) || !before ? (
    text
  ) : (
    <>
      {before}
      <Time at={at} />.
    </>
  );
}

/** The value of a datetime-local input for a time. */
export function toLocalInput(at: string | number | undefined): string {
  const date = new Date(at ?? NaN);
  if (Number.isNaN(date.getTime())) return '';
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function fromLocalInput(value: string): string | undefined {
  const date = new Date(value);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}
