import { parseUrl } from '../url/template.js';
import { AddressGuard, isRange, LOOPBACK } from './address-guard.js';

const guard = new AddressGuard([]);
const refusalOf = (host, by = guard) => by.refusalOf(parseUrl(`http://${host}/`).hostname);

test.each(
  `0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.1 169.254.169.254 172.16.0.1 192.0.0.1 192.0.2.1 192.168.1.1 198.18.0.1 224.0.0.1
   240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2001::1 2001:db8::1 2002:a00:1:: fc00::1
   fd00:ec2::254 fe80::1 fe80::1%eth0 fec0::1 ff02::1`.split(/\s+/),
)('%s is not public', (address) => {
  expect(guard.allows(address)).toBe(false);
});

test.each([
  '93.184.216.34',
  '172.32.0.1',
  '2606:2800:220:1::1',
  '::ffff:93.184.216.34',
  '64:ff9b::5db8:d822',
])('%s is public', (address) => {
  expect(guard.allows(address)).toBe(true);
});

test.each([
  '127.0.0.1',
  '[::ffff:127.0.0.1]',
  '2130706433',
  '0x7f.1',
  '017700000001',
  'localhost',
  'LOCALHOST.',
  'app.localhost',
  '[::1]',
  '①②⑦.0.0.1',
])('loopback written as %s is refused, unless allowed', (host) => {
  expect(refusalOf(host)).toContain('--local');
  expect(refusalOf(host, new AddressGuard(LOOPBACK))).toBeUndefined();
});

test('a name is not judged on saving, and an allowed range opens nothing else', () => {
  expect(refusalOf('intranet.example.com')).toBeUndefined();
  const allowing = new AddressGuard(['10.1.0.0/16', '192.168.0.7']);
  expect(
    ['10.1.2.3', '::ffff:10.1.2.3', '192.168.0.7', '10.2.0.1', '192.168.0.8'].map((address) =>
      allowing.allows(address),
    ),
  ).toEqual([true, true, true, false, false]);
  expect(['10.0.0.0/8', '::1', '10.0.0.0/33', '10/8', 'localhost'].map(isRange)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});
