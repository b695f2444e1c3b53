/** SQL for the size of a column in all earlier rows. A page that is cut by it always keeps its first row. */
export function bytesBefore(column: string, order: string): string {
  return `coalesce(sum(octet_length(${column})) over (order by ${order} rows between unbounded preceding and 1 preceding), 0)`;
}
