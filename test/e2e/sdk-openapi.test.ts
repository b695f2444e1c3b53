import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { examples } from '@hookyard/contracts';
import Ajv from 'ajv/dist/2020.js';

const FILE = 'libs/sdk/openapi.json';
const document = JSON.parse(readFileSync(FILE, 'utf8'));
const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.values(methods).map((operation) => ({ path, ...operation })),
);
const byId = Object.fromEntries(operations.map((operation) => [operation.operationId, operation]));
const faultsOf = (schema, value) => {
  const ajv = new Ajv({ strict: false, validateFormats: false });
  return ajv.validate({ ...schema, components: document.components }, value) ? [] : ajv.errors;
};
const node = (script) =>
  execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' });

test('it passes the OpenAPI 3.1 validator, and each reference resolves', () => {
  const result = node(`
    import { Validator } from '@seriousme/openapi-schema-validator';
    const validator = new Validator();
    const result = await validator.validate('${FILE}');
    validator.resolveRefs();
    console.log(JSON.stringify({ ...result, version: validator.version }));`);
  expect(JSON.parse(result)).toEqual({ valid: true, version: '3.1' });
});

test("making it logs nothing, and leaves the server's logger in place", () => {
  const printed = node(`
    import { Logger } from '@nestjs/common';
    import { describeApi } from '@hookyard/platform';
    Logger.overrideLogger({ log: console.log, warn: console.log, error: console.log });
    await Promise.all([describeApi([]), describeApi([])]);
    Logger.warn('Still heard');`);
  expect(printed.trim()).toBe('Still heard');
});

test('each operation has a name of its own, and describes the parameters of its path', () => {
  expect(Object.keys(byId)).toHaveLength(operations.length);
  for (const { operationId, path, parameters } of operations) {
    expect(operationId).toMatch(/^[a-z][A-Za-z]+$/);
    const described = parameters.filter((parameter) => parameter.in === 'path' && parameter.description);
    expect([path, described.map(({ name }) => `{${name}}`).sort()]).toEqual([
      path,
      (path.match(/\{\w+\}/g) ?? []).sort(),
    ]);
  }
});

test.each(Object.entries(examples))(
  'the examples of %s are in it, and fit their schemas',
  (id, { request, answer }) => {
    const { requestBody, responses } = byId[id];
    for (const [part, given = {}] of [
      [requestBody, request],
      [responses[202] ?? responses[201] ?? responses[200], answer],
    ]) {
      for (const [type, example] of Object.entries(given)) {
        expect(part.content[type].example).toEqual(example);
        expect(faultsOf(part.content[type].schema, example)).toEqual([]);
      }
    }
  },
);
