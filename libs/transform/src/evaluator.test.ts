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
  const [account] = owner.split('/');
  const evaluation = { expression, input: Json.fromText(input), maxOutputBytes };
  const [result] = await evaluator.evaluate({ account, owner }, [evaluation]);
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
  expect(await evaluator.evaluate({ account: 'a', owner: 'a' }, [evaluation])).toEqual([
    { output: Json.fromText('[2.50]'), runningMs: expect.any(Number) },
  ]);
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

test('endless recursion is stopped in a process that lives on', async () => {
  given({ timeoutMs: 200, processes: 1 });
  await run('1');
  const before = runners();
  expect([await run(LOOP), await run('1')]).toEqual([
    expect.stringContaining('stopped after running for 200 ms'),
    '1',
  ]);
  expect(runners()).toEqual(before);
});

test('a kill blames only the running evaluation', async () => {
  given({ timeoutMs: 200, processes: 1 });
  const results = await Promise.all(['1', '2', '3', '4'].map((n) => run(`$ = 2 ? ${BLOW_UP} : $`, n)));
  expect(results.map((result) => result.split(':')[0])).toEqual(['1', 'transform_timeout', '3', '4']);
});

test('an account whose expressions loop leaves a process to the others, however many it has', async () => {
  given({ timeoutMs: 5000 });
  await Promise.all([run('1', '{}', 'quiet'), run('1', '{}', 'busy')]);
  let settled = 0;
  for (let n = 0; n < 12; n++)
    run(LOOP, '{}', `busy/${n}`).then(
      () => settled++,
      () => undefined,
    );
  for (let n = 0; n < 20; n++) expect(await run('$', `${n}`, 'quiet')).toBe(`${n}`);
  expect(settled).toBe(0);
});

test('each evaluation fails only by its own cost, however many were killed before it', async () => {
  given({ timeoutMs: 200 });
  const results = await Promise.all(['0', '0', '0', '0', '1'].map((n) => run(`$ = 0 ? ${BLOW_UP} : $`, n)));
  const stopped =
    'transform_timeout: The transform was stopped after running for 200 ms. Look for endless recursion or a slow regular expression.';
  expect(results).toEqual([...Array(4).fill(stopped), '1']);
});

test('an expression that is slow but within its deadline never fails', async () => {
  given({ timeoutMs: 500 });
  const results = await Promise.all(Array.from({ length: 150 }, () => run('$count([1..30000].($ * 2))')));
  expect([...new Set(results)]).toEqual(['30000']);
});

test('a series ends at the result that its caller calls the last, and the rest is not run', async () => {
  let runs = 0;
  given({ timeoutMs: 200, onRan: () => runs++ });
  const series = ['1', LOOP, LOOP, LOOP].map((expression) => ({
    expression,
    input: Json.fromText('1'),
    maxOutputBytes: 9,
  }));
  const results = await evaluator.evaluate(
    { account: 'a', owner: 'a' },
    series,
    (result) => 'error' in result,
  );
  expect([results.map(({ error }) => error), runs]).toEqual([[undefined, 'transform_timeout'], 2]);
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
  const running = expect(run(LOOP)).rejects.toThrow('The sandbox is closed.');
  await Promise.resolve();
  await evaluator.close();
  await running;
  await expect(run('1')).rejects.toThrow('The sandbox is closed.');
  expect(runners()).toEqual([]);
});

test('a child outlasts Ctrl-C, but not its parent', async () => {
  given();
  const program = `
    import { Json } from '@hookyard/json';
    import { Evaluator } from '@hookyard/transform';
    const evaluator = new Evaluator({ timeoutMs: 20000 });
    const run = (expression) => evaluator.evaluate({ account: 'a', owner: 'a' }, [{ expression, input: Json.fromText('1'), maxOutputBytes: 9 }]);
    process.on('SIGINT', () => console.log('interrupted'));
    await run('1');
    run(${JSON.stringify(BLOW_UP)});
    setImmediate(() => console.log('running'));`;
  const parent = spawn(process.execPath, ['--input-type=module', '-e', program], {
    cwd: join(__dirname, '..'),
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
