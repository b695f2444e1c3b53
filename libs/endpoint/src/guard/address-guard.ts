import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

export const LOOPBACK = ['127.0.0.0/8', '::1/128'];
const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

/**
 * Addresses that look public, but that a cloud routes to its own infrastructure from inside a machine. The host and
 * metadata services of other clouds are on link-local, shared or private addresses, which are refused as such.
 */
const CLOUD_INTERNAL = [
  // Azure's host endpoint, WireServer.
  '168.63.129.16/32',
  // IBM Cloud's infrastructure and service endpoints.
  '161.26.0.0/16',
  '166.8.0.0/14',
].map((range) => ipaddr.parseCIDR(range));

function isInAny(address: Address, ranges: [Address, number][]): boolean {
  return ranges.some((range) => range[0].kind() === address.kind() && address.match(range));
}

/** Whether the text is a range in CIDR form or a single address. */
export function isRange(text: string): boolean {
  return isIP(text.split('/')[0] ?? '') !== 0 && (!text.includes('/') || ipaddr.isValidCIDR(text));
}

/** Parses an address. An IPv4-mapped or NAT64 address gives the IPv4 address inside it. */
function unwrap(text: string): Address {
  const address = ipaddr.process(text);
  const translated = address.kind() === 'ipv6' && address.match(NAT64);
  return translated ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

/** Decides which addresses webhooks may reach: public ones, and the ranges that the operator allows. */
export class AddressGuard {
  private readonly allowed: [Address, number][];

  constructor(allowed: string[]) {
    this.allowed = allowed.map((range) =>
      ipaddr.parseCIDR(range.includes('/') ? range : `${range}/${isIP(range) === 4 ? 32 : 128}`),
    );
  }

  allows(text: string): boolean {
    const address = unwrap(text);
    if (isInAny(address, this.allowed)) return true;
    if (isInAny(address, CLOUD_INTERNAL)) return false;
    return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_UNICAST));
  }

  /** Why a host is refused, where that is known without looking up a name. */
  refusalOf(hostname: string): string | undefined {
    const literal = hostname.replace(/^\[|\]$/g, '');
    const addresses = isIP(literal)
      ? [literal]
      : /(^|\.)localhost\.?$/.test(hostname)
        ? ['127.0.0.1', '::1']
        : [];
    const [first] = addresses;
    return first && !addresses.some((address) => this.allows(address))
      ? this.refusal(hostname, first)
      : undefined;
  }

  /** The message for a blocked host. It omits the resolved address, which would let any account map the network. */
  refusal(hostname: string, address: string): string {
    const remedy =
      unwrap(address).range() === 'loopback'
        ? 'To reach this machine, start Hookyard with --local (npm start -- --local, or hookyard serve --local), or add 127.0.0.0/8 to HOOKYARD_ALLOW_TARGETS.'
        : 'The operator can allow its range with HOOKYARD_ALLOW_TARGETS.';
    return `${hostname} is not a public address, so webhooks may not reach it. ${remedy}`;
  }
}
