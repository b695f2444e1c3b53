export { type Asker, NoProcess } from '@hookyard/sandbox';
export type { Evaluated, Evaluation } from './evaluation.js';
export { Evaluator, type EvaluatorOptions } from './evaluator.js';
export { checkExpression } from './expression/check.js';
