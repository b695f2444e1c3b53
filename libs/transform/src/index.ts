export type { Asker, Evaluated, Evaluation } from './evaluation.js';
export { checkExpression } from './expression/check.js';
export { Evaluator, type EvaluatorOptions, NoProcess } from './pool/evaluator.js';
