import { Vault } from './vault.js';

const secrets = { url: 'https://u:p@h.test/', headers: [['A', 'b']], secret: 'whsec_abc' };
const vault = new Vault('a-key-of-enough-length');

test('sealed secrets open only with their key, for their webhook, and unaltered', () => {
  const sealed = vault.seal('wh_1', secrets);
  expect(vault.open({ id: 'wh_1', sealed })).toEqual(secrets);
  expect(vault.seal('wh_1', secrets)).not.toBe(sealed);
  expect(() => new Vault('another-key-of-enough-length').open({ id: 'wh_1', sealed })).toThrow(
    'another HOOKYARD_ENCRYPTION_KEY',
  );
  expect(() => vault.open({ id: 'wh_2', sealed })).toThrow('unable to authenticate');
  expect(() => vault.open({ id: 'wh_1', sealed: sealed.slice(0, -4) })).toThrow('unable to authenticate');
});
