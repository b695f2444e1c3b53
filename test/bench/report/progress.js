import { figure, split } from './format.js';

/** One line for a step that has just ended. */
export function progressLine(result) {
  if (result?.after) return `${progressLine(result.before)}\n        then ${progressLine(result.after)}`;
  if (!result?.deliveries) return 'done';
  return [
    `${figure(result.perSecond)}/s`,
    `p50 ${figure(result.p50Ms)} ms, p99 ${figure(result.p99Ms)} ms`,
    result.cpuSecondsPer1000 && `CPU s per 1,000: ${split(result.cpuSecondsPer1000)}`,
    result.loadCpuSecondsPer1000 && `the load's own ${figure(result.loadCpuSecondsPer1000)}`,
    result.statementsPerDelivery && `${figure(result.statementsPerDelivery)} statements each`,
  ]
    .filter(Boolean)
    .join('; ');
}
