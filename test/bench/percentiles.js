export function percentiles(latencies) {
  const sorted = latencies.toSorted((a, b) => a - b);
  const at = (share) => Number(sorted[Math.ceil(sorted.length * share) - 1].toFixed(1));
  return { 'p50 ms': at(0.5), 'p99 ms': at(0.99) };
}
