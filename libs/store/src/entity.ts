import { EntitySchema, type EntitySchemaColumnOptions } from 'typeorm';

export type Entity = EntitySchema;

type ColumnType = 'text' | 'int' | 'bigint' | 'boolean' | 'uuid' | 'bytea' | 'json' | 'jsonb' | 'timestamptz';

/** TypeORM reads a time as a `Date`. The rest of Hookyard, `Sql.query` included, has times as RFC 3339 text. */
const timeAsText = {
  to: (time: unknown) => time,
  from: (time: Date | null) => time?.toISOString() ?? null,
};

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/**
 * Describes a table of the service's schema to TypeORM. A migration still creates the table. Fields are in camelCase and
 * columns in snake_case. A column takes its type, or TypeORM's own options, such as `{ type: 'uuid', primary: true }`.
 */
export function defineEntity<Row extends object>(
  table: string,
  fields: Record<keyof Row, ColumnType | EntitySchemaColumnOptions>,
): EntitySchema<Row> {
  const columns = Object.entries<ColumnType | EntitySchemaColumnOptions>(fields).map(([field, given]) => {
    const options = typeof given === 'string' ? { type: given } : given;
    const transformer = options.type === 'timestamptz' ? timeAsText : undefined;
    return [field, { name: snakeCase(field), transformer, ...options }];
  });
  return new EntitySchema<Row>({
    name: table,
    tableName: table,
    columns: Object.fromEntries(columns) as Record<keyof Row, EntitySchemaColumnOptions>,
  });
}
