// The grammar of a command line: POSIX shells, and as much of PowerShell and cmd as agents use. Nothing is expanded.

export interface Word {
  /** Without its quotes. */
  text: string
  /** As it was typed. */
  raw: string
  /** False where the shell would expand it: a variable, a substitution or a glob. */
  known: boolean
}

export interface Redirection {
  /** `>`, `2>>`, `<`, `<<`… A heredoc's target is its text. */
  operator: string
  target: Word
}

/** A line break counts as `;`, and so does the end. */
export type Operator = '&&' | '||' | '|' | '&' | ';'

/** A simple command, or a group of them in brackets. */
export interface Statement {
  words: Word[]
  redirections: Redirection[]
  group: { statements: Statement[]; isSubshell: boolean } | null
  /** What runs in `$(…)` and its like within the words. */
  substitutions: Statement[][]
  next: Operator
}

const DEEPEST = 12
const MOST_TOKENS = 20_000

const BLANK = /(?:[ \t\r]+|[\\`]\r?\n|#[^\n]*)+/y
const OPERATOR = /&&|\|\||\|&?|;+|&(?!>)|\n/y
const REDIRECTION = /[\d*]?[<>]&[\d-]|[\d*&]?>[>|&]?(?!\()|<<<|<<-?|<(?!\()/y
const PLAIN = /[^ \t\r\n;&|()<>"'\\$`]+/y
const PLAIN_IN_QUOTES = /[^"\\$`]+/y
const VARIABLE = /\$(?:\{[^}]*\}|[\w@*#?!$-]+|'(?:[^'\\]|\\.)*')/y
const HERE_STRING = /@(['"])\r?\n/y
const GLOB = /[*?]|\{[^}]*(?:,|\.\.)|%\w+%/

const newStatement = (): Statement => ({ words: [], redirections: [], group: null, substitutions: [], next: ';' })

class Parser {
  private at = 0
  private tokens = 0
  /** Heredocs whose text begins after the next line break. */
  private waiting: Redirection[] = []
  isWhole = true

  constructor(private readonly line: string) {}

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at
    if (!pattern.test(this.line)) return ''
    const start = this.at
    this.at = pattern.lastIndex
    return this.line.slice(start, this.at)
  }

  private until(end: string): string {
    const found = this.line.indexOf(end, this.at)
    const text = this.line.slice(this.at, found < 0 ? undefined : found)
    if (found < 0) this.giveUp()
    else this.at = found + end.length
    return text
  }

  private giveUp(): void {
    this.isWhole = false
    this.at = this.line.length
  }

  statements(closer: string, depth: number): Statement[] {
    const list: Statement[] = []
    let current = newStatement()
    const end = (next: Operator): void => {
      if (current.words.length + current.redirections.length > 0 || current.group) list.push({ ...current, next })
      current = newStatement()
    }
    for (;;) {
      this.take(BLANK)
      if (depth > DEEPEST || ++this.tokens > MOST_TOKENS) this.giveUp()
      const char = this.line[this.at]
      if (char === undefined || char === closer) {
        if (char === undefined && closer) this.giveUp()
        else this.at++
        end(';')
        return list
      }
      const operator = this.take(OPERATOR)
      if (operator === '\n') this.heredocs()
      if (operator) end(operator === '&&' || operator === '||' || operator === '&' ? operator : pipeOrEnd(operator))
      else if (char === ')') {
        // Ends a pattern of `case`.
        this.at++
        if (current.words[0]?.raw === 'case') end(';')
        current = newStatement()
      } else if (current.group && char !== '>' && char !== '<' && !/[\d&*]/.test(char)) end(';')
      else if (!this.redirection(current, depth) && !this.group(current, depth))
        current.words.push(this.word(current, depth))
    }
  }

  private group(statement: Statement, depth: number): boolean {
    const char = this.line[this.at]
    const isSubshell = char === '(' && this.line[this.at + 1] !== '(' && statement.words.every(opensBlock)
    if (!isSubshell && !(char === '{' && /\s/.test(this.line[this.at + 1] ?? ''))) return false
    this.at++
    statement.group = { statements: this.statements(isSubshell ? ')' : '}', depth + 1), isSubshell }
    return true
  }

  private redirection(statement: Statement, depth: number): boolean {
    const operator = this.take(REDIRECTION)
    if (!operator || /&[\d-]$/.test(operator)) return operator !== ''
    this.take(BLANK)
    const redirection = { operator, target: this.word(statement, depth) }
    statement.redirections.push(redirection)
    if (operator === '<<' || operator === '<<-') this.waiting.push(redirection)
    return true
  }

  private heredocs(): void {
    for (const heredoc of this.waiting.splice(0)) {
      const { text: marker, raw } = heredoc.target
      const tabs = heredoc.operator === '<<-' ? '\\t*' : ''
      const last = new RegExp(`^${tabs}${marker.replace(/\W/g, '\\$&')}(?=[ \\t\\r]*$|\\))`, 'gm')
      last.lastIndex = this.at
      const found = last.exec(this.line)
      const body = this.line.slice(this.at, found?.index)
      const known = !!found && (raw !== marker || !/[$`\\]/.test(body))
      heredoc.target = { text: tabs ? body.replace(/^\t+/gm, '') : body, raw, known }
      this.at = found ? last.lastIndex : this.line.length
    }
  }

  private word(statement: Statement, depth: number): Word {
    const start = this.at
    const word: Word = { text: '', raw: '', known: true }
    const quote = this.take(HERE_STRING)[1]
    if (quote) {
      word.text = this.until(`\n${quote}@`).replace(/\r$/, '')
      word.known = quote === "'" || !/[$`]/.test(word.text)
    }
    for (;;) {
      const plain = this.take(PLAIN)
      word.text += plain
      if (plain && GLOB.test(plain)) word.known = false
      const char = this.line[this.at]
      if (char === "'") {
        this.at++
        word.text += this.until("'")
      } else if (char === '"') this.quoted(word, statement, depth)
      else if (char === '\\') word.text += this.escaped(/[^\w.]/)
      else if (char === '$' || char === '`' || char === '(') this.expansion(word, statement, depth)
      else if ((char === '<' || char === '>') && this.line[this.at + 1] === '(') this.at++
      else break
    }
    word.raw = this.line.slice(start, this.at)
    return word
  }

  /** A backslash before a letter is left alone: it is far more often a Windows path than an escape. */
  private escaped(special: RegExp): string {
    const char = this.line[this.at + 1] ?? ''
    this.at += 2
    if (char === '\n') return ''
    return special.test(char) ? char : `\\${char}`
  }

  private quoted(word: Word, statement: Statement, depth: number): void {
    this.at++
    for (;;) {
      word.text += this.take(PLAIN_IN_QUOTES)
      const char = this.line[this.at]
      if (char === '\\') word.text += this.escaped(/["\\$`]/)
      else if (char === '$' || char === '`') this.expansion(word, statement, depth)
      else {
        if (char === undefined) this.giveUp()
        else this.at++
        return
      }
    }
  }

  private expansion(word: Word, statement: Statement, depth: number): void {
    const start = this.at
    const opening = this.take(/\$?\(\(?|`/y)
    if (opening.endsWith('((')) this.until('))')
    else if (opening.endsWith('(')) statement.substitutions.push(this.statements(')', depth + 1))
    // With no second backtick, it is PowerShell's escape.
    else if (opening === '`' && this.line.includes('`', this.at))
      statement.substitutions.push(new Parser(this.until('`')).statements('', depth + 1))
    else if (!opening && !this.take(VARIABLE)) {
      word.text += this.take(/\$/y)
      return
    }
    word.known = false
    word.text += this.line.slice(start, this.at)
  }
}

const pipeOrEnd = (operator: string): Operator => (operator.startsWith('|') ? '|' : ';')

export const opensBlock = ({ raw }: Word): boolean => /^(?:if|then|elif|else|while|until|do|time|!)$/.test(raw)

/** `isWhole` is false for a line with an open quote or bracket, or one too large to follow. */
export function parse(line: string): { statements: Statement[]; isWhole: boolean } {
  const parser = new Parser(line)
  return { statements: parser.statements('', 0), isWhole: parser.isWhole }
}
