export function percentiles(latencies) {
  const sorted = Float64Array.from(latencies).sort();
  const at = (share) => sorted[Math.ceil(sorted.length * share) - 1];
  return { p50Ms: at(0.5), p99Ms: at(0.99) };
}
