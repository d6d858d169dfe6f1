// Schemas for fields that a record can do without: one of the wrong type reads as absent.
import * as v from 'valibot'
import { fieldsOf } from './fields'

export const maybe = <Schema extends v.GenericSchema>(
  schema: Schema,
): v.SchemaWithFallback<v.OptionalSchema<Schema, undefined>, undefined> => v.fallback(v.optional(schema), undefined)

export const maybeText = maybe(v.string())
export const maybeNumber = maybe(v.number())
export const maybeFlag = maybe(v.boolean())

export const asText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined)

/** The value in the schema's shape, if it has it. */
export function shaped<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
): v.InferOutput<Schema> | undefined {
  const parsed = v.safeParse(schema, value, { abortEarly: true })
  return parsed.success ? parsed.output : undefined
}

/** The elements of a list that have the schema's shape. */
export function allShaped<Schema extends v.GenericSchema>(schema: Schema, list: unknown): v.InferOutput<Schema>[] {
  return Array.isArray(list) ? list.map((item) => shaped(schema, item)).filter((item) => item !== undefined) : []
}

/** Each element of a list, or null where it has the wrong shape, so that positions stay as they are in the file. */
export const elementsOf = <Schema extends v.GenericSchema>(
  schema: Schema,
  list: unknown[],
): (v.InferOutput<Schema> | null)[] => list.map((element) => shaped(schema, element) ?? null)

/** An object whose fields are all `maybe`, read from a value that may be anything. */
export const parseFields = <Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> =>
  v.parse(schema, fieldsOf(value))
