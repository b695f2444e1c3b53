/**
 * SQL for the total bytes of a column in all earlier rows. It is 0 for the first row, so a limit on it always lets one
 * row through.
 */
export function bytesBefore(column: string, order: string): string {
  return `coalesce(sum(octet_length(${column})) over (order by ${order} rows between unbounded preceding and 1 preceding), 0)`;
}
