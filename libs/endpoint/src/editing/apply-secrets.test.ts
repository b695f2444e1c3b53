import { applySecrets, maskedParts } from './apply-secrets.js';

const LONG = '0123456789abcdefghij';
const ZAP = 'https://hooks.zapier.com/hooks/catch/1234567/b3x9kq2/';
const stored = applySecrets(undefined, {
  url: `https://user:pw@erp.test/api/${LONG}?key=k&m=x{m}`,
  headers: { 'X-Key': 'header', 'X-Team': 'sales' },
  token: 'token',
});
const shown = maskedParts(stored);

function problemOf(patch, current = stored) {
  try {
    applySecrets(current, patch);
  } catch (error) {
    return error;
  }
}

describe('a mask', () => {
  test('keeps its secret when what was read is sent back, also with other parts edited', () => {
    expect(applySecrets(stored, shown)).toEqual(stored);
    expect(applySecrets(stored, { url: `${shown.url.replace('/api', '/v2/{n}')}&new=1` }).url).toBe(
      `https://user:pw@erp.test/v2/{n}/${LONG}?key=k&m=x{m}&new=1`,
    );
  });

  test.each([
    [{ url: 'https://erp.test/api/***-v2' }, '/url'],
    [{ url: 'https://erp.test/api/v2***' }, '/url'],
    [{ url: 'https://erp.test/api/****' }, '/url'],
    [{ url: 'https://erp.test/api/***{id}' }, '/url'],
    [{ url: 'https://erp.test/api/{***}' }, '/url'],
    [{ url: 'https://erp.test/?key=***new' }, '/url'],
    [{ url: 'https://erp.test/?key=***{id}' }, '/url'],
    [{ url: 'https://erp.test/?key***' }, '/url'],
    [{ url: 'https://erp.test/?key***=1' }, '/url'],
    [{ url: 'https://user:***2@erp.test/' }, '/url'],
    [{ url: 'https://user***@erp.test/' }, '/url'],
    [{ url: 'https://***erp.test/' }, '/url'],
    [{ url: 'https://hooks.zapier.com/hooks/catch/***' }, '/url'],
    [{ headers: { 'X-Key': 'Bearer ***' } }, '/headers/X-Key'],
    [{ headers: 'X-Key: ***new' }, '/headers'],
    [{ token: '***new' }, '/token'],
  ])('beside other text, as in %j, is refused on a new webhook and on a saved one', (patch, pointer) => {
    const refusal = {
      status: 422,
      errors: [{ pointer, detail: expect.stringContaining('beside other text') }],
    };
    expect(problemOf(patch)).toMatchObject(refusal);
    expect(() => applySecrets(undefined, { url: 'https://erp.test/', ...patch })).toThrow(
      'beside other text',
    );
  });

  test.each([
    [{ url: 'https://erp.test/?renamed=***' }, '/url'],
    [{ url: 'https://erp.test/***/***' }, '/url'],
    [{ url: 'https://***@erp.test/' }, '/url'],
    [{ headers: { 'X-Renamed': '***' } }, '/headers/X-Renamed'],
    [{ token: '***' }, '/token'],
  ])('with no secret stored in its place, as in %j, is refused', (patch, pointer) => {
    expect(problemOf(patch, { ...stored, token: null })).toMatchObject({
      status: 422,
      errors: [{ pointer }],
    });
  });

  test('that an earlier version saved as text does not block sending the webhook back', () => {
    const damaged = { ...stored, url: 'https://erp.test/api/***-v2', headers: [['X-Key', 'Bearer ***']] };
    expect(applySecrets(damaged, maskedParts(damaged))).toEqual(damaged);
  });

  test.each([
    ['https://sk_live_1@erp.test/', 'https://***:x@erp.test/'],
    ['https://erp.test/?=secret=1', 'https://erp.test/?***'],
    [ZAP.replace('hooks/catch', 'other'), 'https://erp.test/***'],
  ])('cannot move the secret of %s to where %s would show it', (url, edited) => {
    expect(problemOf({ url: edited, keepSecrets: true }, { ...stored, url }).message).toContain(
      'would not be masked',
    );
  });
});

describe('a new receiver', () => {
  const moved = shown.url.replace('erp.test', 'other.test');

  test('is refused with each stored secret that it would get', () => {
    for (const patch of [{ url: moved }, { ...shown, url: moved }]) {
      const { status, code, message, errors } = problemOf(patch);
      expect([status, code]).toEqual([422, 'secret_required']);
      expect(message).toContain(
        `the password, the path, the query's "key", the query's "m", the header X-Key, the header X-Team and the token.`,
      );
      expect(errors.map(({ pointer }) => pointer).join(' ')).toBe(
        '/url /url /url /url /headers/X-Key /headers/X-Team /token',
      );
    }
  });

  test.each([
    'http://erp.test/',
    'https://erp.test:8443/',
    'https://eu.erp.test/',
    'https://erp.test:x@other.test/',
  ])('is any other scheme, host or port, such as %s', (url) => {
    expect(problemOf({ url, headers: null })).toMatchObject({
      code: 'secret_required',
      errors: [{ pointer: '/token' }],
    });
  });

  test('is not the same origin in another spelling, nor another path of it', () => {
    expect(applySecrets(stored, { url: 'HTTPS://ERP.test:443/other' }).headers).toEqual(stored.headers);
  });

  test.each([
    [ZAP, ZAP.replace('b3x9kq2', 'another')],
    [`https://yard.test/hooks/${'a'.repeat(48)}`, `https://yard.test/hooks/${'b'.repeat(48)}`],
    [`https://yard.test/hooks/${'a'.repeat(48)}`, `https://yard.test/hooks/***/../${'b'.repeat(48)}`],
    ['https://relay.test/hooks/catch/1/a', 'https://relay.test/***/../b'],
  ])('is also another path where the path picks the owner: %s, then %s', (url, edited) => {
    const current = { ...stored, url };
    expect(problemOf({ url: edited }, current).code).toBe('secret_required');
    expect(applySecrets(current, { url: `${maskedParts(current).url}?a=1` }).url).toBe(`${url}?a=1`);
  });

  test('gets secrets that are typed again, or that keepSecrets lets go', () => {
    const retyped = { url: 'https://other.test/', headers: { 'X-Key': 'header' }, token: null };
    expect(applySecrets(stored, retyped)).toEqual({ ...stored, ...retyped, headers: [['X-Key', 'header']] });
    expect(applySecrets(stored, { url: moved, keepSecrets: true })).toEqual({
      ...stored,
      url: stored.url.replace('erp.test', 'other.test'),
    });
  });
});
