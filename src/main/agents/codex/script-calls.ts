// Finds the tool calls in a script by parsing it. Nothing is ever run.
import { createRequire } from 'node:module'
import type { AnyNode, ObjectExpression, parse as Parse, TemplateLiteral } from 'acorn'

interface ScriptCall {
  tool: string
  /** The first argument. Whatever the text alone does not settle is undefined. */
  input: unknown
}

type Constants = Map<string, unknown>

/** A few lines that double a text could otherwise fill the memory. */
const TEXT_CHARS = 4_000_000

const isNode = (value: unknown): value is AnyNode => typeof value === 'object' && value !== null && 'type' in value

function objectOf({ properties }: ObjectExpression, constants: Constants): unknown {
  const entries = properties.flatMap((property) => {
    if (property.type !== 'Property' || property.computed) return []
    const key = property.key.type === 'Identifier' ? property.key.name : literalOf(property.key, constants)
    return [[key, literalOf(property.value, constants)]]
  })
  return Object.fromEntries(entries)
}

function joined(parts: unknown, separator: unknown = ''): string | undefined {
  if (!Array.isArray(parts) || typeof separator !== 'string') return undefined
  const length = parts.reduce(
    (sum, part) => sum + (typeof part === 'string' ? part.length + separator.length : Number.NaN),
    0,
  )
  return length <= TEXT_CHARS ? parts.join(separator) : undefined
}

const templateOf = ({ quasis, expressions }: TemplateLiteral, form: 'raw' | 'cooked', constants: Constants): unknown =>
  joined(
    quasis.flatMap(({ value, tail }, index) =>
      tail ? [value[form]] : [value[form], literalOf(expressions[index], constants)],
    ),
  )

const methodOf = (node: AnyNode): string | undefined =>
  node.type === 'MemberExpression' && node.property.type === 'Identifier' ? node.property.name : undefined

function literalOf(node: AnyNode | null | undefined, constants: Constants): unknown {
  switch (node?.type) {
    case 'Literal':
      return node.value
    case 'Identifier':
      return constants.get(node.name)
    case 'TemplateLiteral':
      return templateOf(node, 'cooked', constants)
    case 'TaggedTemplateExpression':
      return methodOf(node.tag) === 'raw' ? templateOf(node.quasi, 'raw', constants) : undefined
    case 'BinaryExpression':
      return node.operator === '+'
        ? joined([literalOf(node.left, constants), literalOf(node.right, constants)])
        : undefined
    case 'CallExpression':
      if (node.callee.type !== 'MemberExpression' || methodOf(node.callee) !== 'join') return undefined
      return joined(literalOf(node.callee.object, constants), literalOf(node.arguments[0], constants) ?? null)
    case 'ArrayExpression':
      return node.elements.map((element) => literalOf(element, constants))
    case 'ObjectExpression':
      return objectOf(node, constants)
    default:
      return undefined
  }
}

function visit(node: AnyNode, constants: Constants, calls: ScriptCall[], depth = 0): void {
  if (node.type === 'VariableDeclaration') {
    for (const { id, init } of node.declarations) {
      if (id.type === 'Identifier') constants.set(id.name, literalOf(init, constants))
    }
  } else if (node.type === 'AssignmentExpression' && node.left.type === 'Identifier') {
    const { name } = node.left
    const value = literalOf(node.right, constants)
    const next =
      node.operator === '+=' ? joined([constants.get(name), value]) : node.operator === '=' ? value : undefined
    // Anywhere but in a statement of the script itself, it may run any number of times.
    constants.set(name, depth === 2 ? next : undefined)
  } else if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') {
    const { object, property } = node.callee
    if (object.type === 'Identifier' && object.name === 'tools' && property.type === 'Identifier') {
      calls.push({ tool: property.name, input: literalOf(node.arguments[0], constants) })
    }
  }
  for (const child of Object.values(node).flat()) if (isNode(child)) visit(child, constants, calls, depth + 1)
}

/** Loaded on first use: it is larger than all the readers together. */
const loadParser = (): typeof Parse => createRequire(import.meta.url)('acorn').parse
let parse: typeof Parse | undefined

/** In the order of the text. A script that does not parse has called nothing. */
export function scriptCalls(source: string): ScriptCall[] {
  const calls: ScriptCall[] = []
  parse ??= loadParser()
  try {
    const program = parse(source, { ecmaVersion: 'latest', sourceType: 'module', allowReturnOutsideFunction: true })
    visit(program, new Map(), calls)
  } catch {
    return []
  }
  return calls
}
