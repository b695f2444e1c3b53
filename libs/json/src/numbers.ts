interface Decimal {
  sign: number;
  /** The significant digits, with no zero at either end. */
  digits: string;
  /** The power of ten just above the first digit. */
  magnitude: number;
}

function decimal(text: string): Decimal {
  const [mantissa = '', exponent = '0'] = text.toLowerCase().split('e');
  const [whole = '', fraction = ''] = mantissa.replace('-', '').split('.');
  const all = whole + fraction;
  const first = all.search(/[1-9]/);
  if (first < 0) return { sign: 0, digits: '', magnitude: 0 };
  let end = all.length;
  while (all[end - 1] === '0') end--;
  const magnitude = whole.length - first + Number(exponent);
  return { sign: text.startsWith('-') ? -1 : 1, digits: all.slice(first, end), magnitude };
}

/** Compares two JSON numbers by value, at any length: `7.0` equals `7`, and no digit is rounded away. */
export function compareNumbers(left: string, right: string): number {
  // Rounding never swaps two numbers, so only those that round to the same one need their digits read.
  const rough = Number(left) - Number(right);
  if (rough < 0 || rough > 0) return Math.sign(rough);
  if (left === right) return 0;
  const [a, b] = [decimal(left), decimal(right)];
  if (a.sign !== b.sign) return Math.sign(a.sign - b.sign);
  if (a.magnitude !== b.magnitude) return a.magnitude < b.magnitude ? -a.sign : a.sign;
  if (a.digits === b.digits) return 0;
  return a.digits < b.digits ? -a.sign : a.sign;
}

/** Returns a key that is the same for all spellings of one number, such as `7`, `7.0` and `0.7e1`. */
export function canonicalNumber(text: string): string {
  const { sign, digits, magnitude } = decimal(text);
  return `${sign} ${digits} ${magnitude}`;
}

/** Whether a JavaScript number keeps this JSON number's value. */
export function fitsNumber(text: string): boolean {
  const number = Number(text);
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER && compareNumbers(String(number), text) === 0;
}

/** Bytes whose order is the order of the numbers, at any length. They are the same for all spellings of one number. */
export function sortableNumber(text: string): Buffer {
  const { sign, digits, magnitude } = decimal(text);
  // The last byte is a zero, so that no number's bytes are the start of another's, and inverting them reverses their order.
  const bytes = Buffer.alloc(1 + 8 + digits.length + 1);
  bytes.writeDoubleBE(magnitude, 1);
  bytes.write(digits, 9, 'latin1');
  const invert = (from: number, to: number): void => {
    for (let at = from; at < to; at++) bytes[at] = ~(bytes[at] as number);
  };
  // A positive double sorts by its bytes once its sign bit is set, and a negative one once all of its bits are inverted.
  if (magnitude < 0) invert(1, 9);
  else bytes[1] = (bytes[1] as number) | 0x80;
  if (sign < 0) invert(1, bytes.length);
  bytes[0] = sign + 1;
  return bytes;
}
