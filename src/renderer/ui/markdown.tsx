// A model's Markdown as React elements. Nothing in it becomes HTML, a link or an image.
import { Marked, type MarkedToken, type Token, type Tokens } from 'marked'
import { Fragment, type ReactNode, useMemo } from 'react'

/** Past these the text is shown as it is: some texts cost the lexer the square of their length, or all its stack. */
const LONGEST = 40_000
const TOO_DEEP = /^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){20}/m

const marked = new Marked({
  tokenizer: {
    // CommonMark does not close bold between punctuation and a letter, which is how Chinese is written: **注意：**不要
    emStrong(source) {
      const [raw, text] = /^\*\*([^\s*][^*\n]{0,400}\p{P})\*\*(?=\p{L})/u.exec(source) ?? []
      return raw && text ? { type: 'strong', raw, text, tokens: this.lexer.inlineTokens(text) } : false
    },
  },
})

/** Globs, and names such as `__init__`, keep their marks. */
const isLiteral = ({ raw, text }: Tokens.Strong | Tokens.Em): boolean => raw.startsWith('_') || /^[/.]/.test(text)

function row(cells: Tokens.TableCell[], Cell: 'th' | 'td'): ReactNode {
  return [...cells.entries()].map(([position, { tokens }]) => <Cell key={position}>{elements(tokens)}</Cell>)
}

function table({ header, rows }: Tokens.Table): ReactNode {
  return (
    <table>
      <tbody>
        <tr>{row(header, 'th')}</tr>
        {[...rows.entries()].map(([position, cells]) => (
          <tr key={position}>{row(cells, 'td')}</tr>
        ))}
      </tbody>
    </table>
  )
}

function element(token: MarkedToken): ReactNode {
  switch (token.type) {
    case 'space':
      return null
    case 'paragraph':
      return <p>{elements(token.tokens)}</p>
    case 'heading':
      return <p className="markdown-heading">{elements(token.tokens)}</p>
    case 'blockquote':
      return <blockquote>{elements(token.tokens)}</blockquote>
    case 'code':
      return <pre>{token.text}</pre>
    case 'hr':
      return <hr />
    case 'table':
      return table(token)
    case 'list':
      return token.ordered ? (
        <ol start={Number(token.start)}>{elements(token.items)}</ol>
      ) : (
        <ul>{elements(token.items)}</ul>
      )
    case 'list_item':
      return <li>{elements(token.tokens)}</li>
    case 'text':
      return token.tokens ? elements(token.tokens) : token.raw
    case 'codespan':
      return <code>{token.text}</code>
    case 'strong':
      return isLiteral(token) ? token.raw : <strong>{elements(token.tokens)}</strong>
    case 'em':
      return isLiteral(token) ? token.raw : <em>{elements(token.tokens)}</em>
    case 'link':
      if (!token.raw.startsWith('[')) return token.raw
      return (
        <>
          {elements(token.tokens)} <span className="muted markdown-address">({token.href})</span>
        </>
      )
    default:
      return token.raw
  }
}

function elements(tokens: Token[]): ReactNode {
  // No extension adds a kind of token.
  return [...(tokens as MarkedToken[]).entries()].map(([position, token]) => (
    <Fragment key={position}>{element(token)}</Fragment>
  ))
}

export function Markdown({ text }: { text: string }): ReactNode {
  const content = useMemo(
    () => (text.length > LONGEST || TOO_DEEP.test(text) ? text : elements(marked.lexer(text))),
    [text],
  )
  return <div className="markdown">{content}</div>
}
