export type { Evaluated, Evaluation } from './evaluation.js';
export { checkExpression } from './expression/check.js';
export { Evaluator, type EvaluatorOptions } from './pool/evaluator.js';
