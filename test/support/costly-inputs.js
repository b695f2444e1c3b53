// Legal inputs that cost a careless implementation seconds or minutes. The tests check what comes of each, and the
// benchmark's `deadlines` workload checks how long it takes.

/** A URL path with ninety placeholders, and data with 300,000 fields that fills each with a digit. */
export function manyPlaceholders() {
  const fields = Array.from({ length: 300_000 }, (_, n) => [`k${n}`, n % 10]);
  return {
    path: `/${Array.from({ length: 90 }, (_, n) => `{k${n * 3001}}`).join('')}`,
    data: JSON.stringify(Object.fromEntries(fields)),
  };
}

/** A batch of sixty events, each with a large field that the schema does not know. */
export function batchOfUnknownFields() {
  const event = { type: 'document.processed', mailbox: 'invoices', document: 'doc', data: {} };
  return JSON.stringify(Array(60).fill({ ...event, x: Array(120_000).fill(1) }));
}

/** The body of a preview of 5,001 rows that share 2 MB of other fields. Its filter lets the last row through. */
export function previewOfManyRows() {
  const data = `{"a":{${' '.repeat(2e6)}"b":1},"Items":[${'{},'.repeat(5000)}{"tags":["x"]}]}`;
  const draft = {
    url: 'https://example.com/',
    trigger: 'table.processed.flattened',
    filter: { field: 'tags', op: 'contains', value: 'x' },
  };
  return `{"mailbox":"invoices","draft":${JSON.stringify(draft)},"event":{"data":${data}}}`;
}

/** Transforms that pass a limit, each as `[what it does, its expression, the delivery's error]`. */
export const RUNAWAY_TRANSFORMS = [
  ['runs for ever', '($f := function($n) { $f($n + 1) }; $f(0))', 'transform_timeout'],
  ['grows too large', '$pad("", 20000000, "x")', 'transform_too_large'],
];
