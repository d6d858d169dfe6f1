// What a value looks like: a reference, a word, or something that nobody would write but as a secret.
import { MASK } from './found'

const VARIABLE =
  /^\\?\$(?:[{(]|[A-Z_\d]+(?![A-Za-z\d])|[A-Za-z_]+(?:$|[-:[./]))|^%(?:\w+%|\(|s$)|^[#@]?\{(?:\{|[A-Za-z_.[\]'" ]*\d?(?:\}|$))/
const STAND_IN =
  /^(?:\[masked|<[^>]*(?:>|$)$|\[[a-z _-]+\]$|[\W_]*$|x+$|your[-_ ]|(?:my|some|the)[-_ ]\D*$|\W?redacted)|\.{3}$|…$|\*{3}|x{5}/i
/** What code and prose say of a secret in the place where its value could stand. */
const SAID_OF_IT = new Set(
  `true false null none nil undefined string str int bool boolean number text bytes any unknown object varchar value self this
  await new yes off optional required empty blank wrong correct incorrect invalid valid missing present absent unset same
  different weak strong short long secure insecure safe fine good right okay hidden visible public private plaintext there
  here below above gone sent shown known given taken lost reset read kept null default sensitive mandatory necessary random
  input data args user fail password passwd pass secret token bearer basic include omit`.split(/\s+/),
)
const SECRET_WORD = /^(?:pass(?:word|wd|phrase)?|pwd?|secrets?|tokens?|key|credentials?|auth|hash)$/

export const wordsOf = (name: string): string[] =>
  name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g)?.map((word) => word.toLowerCase()) ?? []

export const isPlaceholder = (value: string): boolean =>
  value.includes(MASK) || VARIABLE.test(value) || STAND_IN.test(value) || SAID_OF_IT.has(value.toLowerCase())

/** In `DB_PASSWORD=…` a name with dots or mixed case is a password, though in code it would be a variable. */
export const isChosenName = (value: string): boolean =>
  /^\$?[A-Za-z][\w.]*$/.test(value) &&
  /[a-z].*[A-Z.]|[A-Z].*[a-z]/.test(value) &&
  !/^(?:process|os|env|settings|config|self|this)\.|^your/i.test(value) &&
  !SAID_OF_IT.has(value.toLowerCase())

/** Letters and digits take turns in it, or upper and lower case do, as in no name. */
export function looksRandom(value: string): boolean {
  if (/^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(value)) return true
  return value.split(/[^A-Za-z0-9]/).some((run) => {
    if (run.length < 8) return false
    const turns = run.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g)?.length ?? 0
    return turns >= 4 && run.length / turns < (/\d/.test(run) ? 3.6 : 3)
  })
}

/** Of both cases and with a digit, and either made at random or a word with signs and digits, as in `Summer2024!`. */
export function looksLikePassword(value: string): boolean {
  if (!/^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)/.test(value) || isPlaceholder(value)) return false
  if (/^[A-Z][a-z]{2,}(?:[A-Za-z]*[@#$&*!][A-Za-z]*\d{2,}!?|[A-Za-z]*\d{2,}[@#$&*!]+)$/.test(value)) return true
  // Ids and paths are in parts, and the name of an algorithm has longer runs.
  const turns = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g)?.length ?? 0
  return !/[_/.-]/.test(value) && turns >= 5 && value.length / turns < 2.5 && value.length <= 32
}

/** It has a digit or a sign that no word has. */
export const isNoWord = (value: string): boolean => /[\d@#$%^&+]|[!*?~]./.test(value)

/** A file or an address. */
export const isPlace = (value: string): boolean =>
  /^[a-z]+:\/\/|^[A-Z]:\\|^(?:~|\.\.?)[/\\]|^[\w./-]+\/[a-z_-]+\.[a-z]{1,5}$/.test(value) ||
  (/^\/[\w./-]*$|^[\w./-]+\.[a-z]{1,5}(?::\d+)*$/.test(value) &&
    !looksRandom(value) &&
    !looksLikePassword(value.replaceAll('/', '')))

/** The name of a variable that holds the secret, such as `hashedPassword` or `API_TOKEN`. */
export const namesSecret = (value: string): boolean =>
  /^(?:[A-Za-z_]+|[a-z_]+\d|[A-Z_]+\d)$/.test(value) &&
  (/^[A-Z]+(?:_[A-Z\d]+)+$/.test(value) || wordsOf(value).some((word) => SECRET_WORD.test(word)))

const EXPRESSION = /^[!&*(@:[{]*([A-Za-z_$][\w$]*)(?:(?:\??\.|::|->)[A-Za-z_]|!?[([<{](?!.*[)\]>][A-Za-z\d]))/

/** A call, a member or a generic type. */
export function isExpression(value: string): boolean {
  if (/^!+[a-z]+[A-Z]|^[a-z]\w*(?:\.[a-z]\w*)+\(|^[a-z]+\d*(?:[A-Z][a-z]+)+\([a-z]\w*\)$/.test(value)) return true
  const first = EXPRESSION.exec(value)?.[1]
  if (
    first === undefined ||
    /\d[a-z]/.test(first) ||
    /^[A-Z]?[a-z][A-Za-z]*[.(]\w*\d{3}|^[A-Z][a-z]+\.[A-Z][a-z]+\d\d$/.test(value)
  )
    return false
  return !looksRandom(first)
}
