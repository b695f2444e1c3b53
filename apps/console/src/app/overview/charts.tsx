import { Bar, BarChart, CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { count, duration } from '../ui/amounts';
import type { Point, Range } from './series';

const CLOCK = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const DAY = { month: 'short', day: 'numeric' } as const;
const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--muted)', fontSize: 12 } };
const compact = new Intl.NumberFormat('en', { notation: 'compact' });

export default function Chart({
  kind,
  points,
  range,
}: {
  kind: 'attempts' | 'latency';
  points: Point[];
  range: Range;
}) {
  const days = range.interval === 'day';
  // The API counts days in UTC, so daily points are labelled in UTC.
  const time = (options: Intl.DateTimeFormatOptions) => (at: unknown) =>
    new Date(Number(at)).toLocaleString(undefined, { ...options, timeZone: days ? 'UTC' : undefined });
  const amount = kind === 'attempts' ? count : duration;
  const frame = (
    <>
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis
        {...AXIS}
        dataKey="at"
        minTickGap={36}
        interval={range.steps > 60 ? 23 : 'preserveEnd'}
        tickFormatter={time(days || range.steps > 60 ? DAY : CLOCK)}
      />
      <YAxis
        {...AXIS}
        width={kind === 'attempts' ? 44 : 60}
        allowDecimals={false}
        tickFormatter={kind === 'attempts' ? (value: number) => compact.format(value) : duration}
      />
      <Tooltip
        isAnimationActive={false}
        cursor={{ fill: 'var(--hover)', stroke: 'var(--line)' }}
        labelFormatter={time(days ? DAY : { ...DAY, ...CLOCK })}
        formatter={(value) => amount(Number(value))}
      />
    </>
  );
  const chart = { data: points, responsive: true, className: 'plot', margin: { top: 8, right: 24, left: 8 } };
  const bar = { stackId: 'attempts', maxBarSize: 22, isAnimationActive: false };
  const line = { strokeWidth: 2, dot: { r: 1.5 }, isAnimationActive: false };
  return kind === 'attempts' ? (
    <BarChart {...chart} aria-label="Attempts over time">
      {frame}
      <Bar {...bar} dataKey="succeeded" name="Delivered" fill="var(--plot-main)" />
      <Bar {...bar} dataKey="unsuccessful" name="Failed attempts" fill="var(--plot-bad)" />
    </BarChart>
  ) : (
    <LineChart {...chart} aria-label="Latency over time">
      {frame}
      <Line {...line} dataKey="p50Ms" name="Median" stroke="var(--plot-main)" />
      <Line {...line} dataKey="p95Ms" name="95th percentile" stroke="var(--plot-other)" />
    </LineChart>
  );
}
