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
  ["Azure's host", '168.63.129.16'],
  ["Azure's host, IPv4-mapped", '::ffff:168.63.129.16'],
  ["Azure's host, through NAT64", '64:ff9b::a83f:8110'],
  ["Azure's host, through 6to4", '2002:a83f:8110::'],
  ["IBM Cloud's infrastructure", '161.26.0.10'],
  ["IBM Cloud's service endpoints", '166.9.0.1'],
  ["most clouds' metadata", '169.254.169.254'],
  ["AWS's task credentials", '169.254.170.2'],
  ["AWS's pod credentials", 'fd00:ec2::23'],
  ["Google Cloud's metadata", 'fd20:ce::254'],
  ["Alibaba Cloud's metadata", '100.100.100.200'],
  ["Oracle Cloud's older metadata", '192.0.0.192'],
  ["Tencent Cloud's metadata", '169.254.0.23'],
  ["Scaleway's metadata", '169.254.42.42'],
  ["OpenStack's metadata", 'fe80::a9fe:a9fe'],
])('%s, at %s, is refused', (_, address) => {
  expect(guard.allows(address)).toBe(false);
});

test("a cloud's own address is refused on saving in any spelling, unless the operator allows it", () => {
  for (const host of ['168.63.129.16', '2822734096', '0xa8.0x3f.0x81.0x10'])
    expect(refusalOf(host)).toContain('is not a public address');
  expect(new AddressGuard(['166.8.0.0/14']).allows('166.9.0.1')).toBe(true);
});

test.each([
  '168.63.129.17',
  '166.12.0.1',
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
