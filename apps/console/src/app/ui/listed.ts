/** Joins the parts that are there with commas. With none, it gives null, which `Facts` leaves out. */
export function listed(...parts: (string | false | null | undefined)[]): string | null {
  return parts.filter(Boolean).join(', ') || null;
}
