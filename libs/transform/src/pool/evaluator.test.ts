import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Json } from '@hookyard/json';
import { Evaluator, type EvaluatorOptions } from './evaluator.js';

const BLOW_UP = '$contains($pad("", 60, "a") & "!", /^(a+)+$/)';
const LOOP = '($f := function() { $f() }; $f())';

let evaluator: Evaluator;
afterEach(() => evaluator.close());

function given(options?: EvaluatorOptions): void {
  evaluator = new Evaluator(options);
}

async function run(expression: string, input = '{}', owner = 'a', maxOutputBytes = 1e7): Promise<string> {
  const result = await evaluator.evaluate(owner, { expression, input: Json.fromText(input), maxOutputBytes });
  return 'output' in result
    ? result.output.text
    : 'error' in result
      ? `${result.error}: ${result.detail}`
      : 'nothing';
}

function runners(parent = process.pid): number[] {
  const lines = spawnSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' }).stdout.split('\n');
  return lines.filter((line) => line.endsWith(`child/main.js ${parent}`)).map((line) => parseInt(line));
}

async function until(condition: () => boolean): Promise<void> {
  for (const end = Date.now() + 5000; !condition(); await setTimeout(20))
    expect(Date.now()).toBeLessThan(end);
}

test('gives each of many evaluations its own answer', async () => {
  given();
  const inputs = Array.from({ length: 1000 }, (_, at) => `{"é":${at}.0}`);
  expect(await Promise.all(inputs.map((input, at) => run('$', input, `o${at % 7}`)))).toEqual(inputs);
  expect(await run('none')).toBe('nothing');
  const bindings = { row: Json.fromText('2.50') };
  const evaluation = { expression: '[$row]', input: Json.fromText('1'), bindings, maxOutputBytes: 6 };
  expect(await evaluator.evaluate('a', evaluation)).toEqual({ output: Json.fromText('[2.50]') });
  expect(await run('$row')).toBe('nothing');
});

test('maps 50,000 rows in 5 MiB', async () => {
  given();
  const ids = Array.from({ length: 50_000 }, (_, id) => id);
  const rows = ids.map((id) => `{"id":${id},"total":2.50,"note":"${'x'.repeat(70)}"}`);
  const output = await run('rows.{"n": id, "t": total}', `{"rows":[${rows.join()}]}`);
  expect(output === `[${ids.map((id) => `{"n":${id},"t":2.50}`).join()}]` || output.slice(0, 200)).toBe(true);
});

test('names what is too large or too deep, and harms nothing else', async () => {
  given({ timeoutMs: 10_000, heapMb: 96, processes: 1 });
  const cases = [
    ['[1..9000000]', 'transform_too_large'],
    ['$pad("", 1e9)', 'transform_too_large'],
    ['$reduce([1..40], function($s, $n) { $s & $s }, "x")', 'transform_too_large'],
    ['$reduce([1..60], function($o, $n) { {"a": $o, "b": $o} }, 1)', 'transform_too_large'],
    ['$count([1..900].$uppercase($pad("", 9000000, "x")))', 'transform_too_large'],
    ['"ééééé" & $pad("", 990)', 'transform_too_large'],
    ['($f := function($n) { 1 + $f($n) }; $f(1))', 'transform_failed'],
    [`[$error("x"), ${LOOP}]`, 'transform_failed'],
    ['1 + 1', '2'],
  ] as const;
  const results = await Promise.all(cases.map(([expression]) => run(expression, '{}', 'a', 1000)));
  expect(results.map((result) => result.split(':')[0])).toEqual(cases.map(([, code]) => code));
});

test('a kill blames only the running evaluation', async () => {
  given({ timeoutMs: 200, processes: 1 });
  const results = await Promise.all(['1', '2', '3', '4'].map((n) => run(`$ = 2 ? ${LOOP} : $`, n)));
  expect(results.map((result) => result.split(':')[0])).toEqual(['1', 'transform_timeout', '3', '4']);
});

test('three kills fail the rest at once, and others do not wait for that', async () => {
  given({ timeoutMs: 200, processes: 1 });
  let settled = 0;
  const bad = Promise.all(Array.from({ length: 1000 }, () => run(BLOW_UP).finally(() => settled++)));
  expect([await run('1', '{}', 'b'), settled]).toEqual(['1', 1]);
  const stopped =
    'transform_timeout: The transform was stopped after running for 200 ms. Look for endless recursion or a slow regular expression.';
  const refused =
    'transform_timeout: The transform was not run. It was stopped three times for taking too much time or memory, so it fails at once for a minute.';
  expect(await bad).toEqual([...Array(3).fill(stopped), ...Array(997).fill(refused)]);
  expect([await run(BLOW_UP), await run('1')]).toEqual([refused, '1']);
});

test('an expression that is slow but within its deadline uses up its budget', async () => {
  given({ timeoutMs: 500 });
  const slow = '$count([1..30000].($ * 2))';
  const results = await Promise.all(Array.from({ length: 1000 }, () => run(slow)));
  expect([...new Set(results)]).toEqual([
    '30000',
    'transform_timeout: The transform was not run. It has been slow on many events and has used up its budget of running time, which refills within seconds.',
  ]);
});

test('a stall of the parent does not count', async () => {
  given({ timeoutMs: 200 });
  await run('1');
  const result = run('$pad("", 1000000)');
  await Promise.resolve();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
  expect((await result).length).toBe(1_000_002);
});

test('starts when needed, survives a kill from outside, and stops when idle', async () => {
  given({ idleMs: 300 });
  expect(runners()).toEqual([]);
  await run('1');
  process.kill(runners()[0] as number, 'SIGKILL');
  expect(await run('2')).toBe('2');
  await until(() => runners().length === 0);
  expect(await run('3')).toBe('3');
});

test('rejects if no process starts, and after closing', async () => {
  given({ heapMb: NaN });
  await expect(run('1')).rejects.toThrow('No process could be started to run transforms.');
  given();
  const running = expect(run(LOOP)).rejects.toThrow('The evaluator is closed.');
  await Promise.resolve();
  await evaluator.close();
  await running;
  await expect(run('1')).rejects.toThrow('The evaluator is closed.');
  expect(runners()).toEqual([]);
});

test('a child outlasts Ctrl-C, but not its parent', async () => {
  given();
  const program = `
    import { Json } from '@hookyard/json';
    import { Evaluator } from '@hookyard/transform';
    const evaluator = new Evaluator({ timeoutMs: 20000 });
    const run = (expression) => evaluator.evaluate('a', { expression, input: Json.fromText('1'), maxOutputBytes: 9 });
    process.on('SIGINT', () => console.log('interrupted'));
    await run('1');
    run(${JSON.stringify(BLOW_UP)});
    setImmediate(() => console.log('running'));`;
  const parent = spawn(process.execPath, ['--input-type=module', '-e', program], {
    cwd: join(__dirname, '../..'),
    detached: true,
  });
  const pid = parent.pid as number;
  try {
    await once(parent.stdout, 'data');
    const before = runners(pid);
    expect(before).toHaveLength(1);
    process.kill(-pid, 'SIGINT');
    await once(parent.stdout, 'data');
    expect(runners(pid)).toEqual(before);
  } finally {
    parent.kill('SIGKILL');
  }
  await until(() => runners(pid).length === 0);
});
