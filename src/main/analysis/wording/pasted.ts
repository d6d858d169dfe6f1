// Tells the lines that a person pasted from those that they wrote, by their shape. It only decides what is shortened
// first and what may be highlighted as a rule.

const FENCE = /^\s*(?:```|~~~)/

const MACHINE_LINE = new RegExp(
  [
    // Prompts, diffs, markup, and the marks that tools draw.
    /^\s*(?:[>$%❯➜⎿⏺│┃├└╭╰|✖✔✗✓×●◆◇◯◉○›▸▶{}]|[+?]\s|@@|\/\/|<!--|<\/?[a-z][\w-]*[ >]|---|===|\+\+\+|───)/,
    // Logs and stack traces.
    /^\s*(?:\[?\d{4}[-/]\d\d[-/]\d\d|\[?\d\d:\d\d:\d\d|\[[\w.-]+\] |at \S+(?: \(|:\d)|\S* ?@ ?\S+:\d+$|File ".*", line \d|Traceback )/,
    /^\s*(?:(?:FAIL|PASS|ERROR|WARN|INFO|DEBUG)\b|(?:[\w.]*(?:Error|Exception|Warning)|error|fatal|panic|warning|hint): )/,
    // Locations, shell prompts, JSON, code and columns.
    /^\s*[\w./\\-]+\.\w+[:(]\d+|^\s*[\w.-]+@[\w.-]+[ :].{0,80}[$%#] |^\s*"[\w-]+": |^\s*\d+\s*[|│→]/,
    /[{}]\s*$|\);\s*$| := |\w{3}\t+\S|\w {3,}\S.{0,200}\S {3,}\w/,
  ]
    .map(({ source }) => source)
    .join('|'),
)
const LONGEST_START = 600
/** Up to this many lines of another shape, between two lines of output, are output too. */
const LONGEST_GAP = 3

const SAME_START = 10
const MOSTLY_WORDS = 0.75

/** Dense with numbers and symbols, or starting as the line before does, as the lines of a log do. */
function looksLikeLog(line: string, before = ''): boolean {
  if (line.length < SAME_START * 3 || /^\s*(?:[-*#]|\d+[.)])/.test(line)) return false
  const symbols = line.match(/[\d_=|:<>[\]{}]/g)?.length ?? 0
  return symbols > line.length * (1 - MOSTLY_WORDS) || (symbols > 2 && before.startsWith(line.slice(0, SAME_START)))
}

/** For each line, whether it was pasted. */
export function pastedLines(lines: string[]): boolean[] {
  const pasted = lines.map(() => false)
  let fenced = false
  let lastOutput = -1
  lines.forEach((line, at) => {
    const isFence = FENCE.test(line)
    if (isFence && !/```.+```/.test(line)) fenced = !fenced
    const isBlank = line.trim() === ''
    const goesOn = pasted[at - 1] === true && /^\s{2}/.test(line)
    const start = line.slice(0, LONGEST_START)
    const isOutput = !isFence && !fenced && !isBlank && (MACHINE_LINE.test(start) || looksLikeLog(start, lines[at - 1]))
    pasted[at] = isFence || fenced || goesOn || isOutput
    // People answer between the lines that they quote.
    if (isBlank || isFence || line.trimStart().startsWith('>')) lastOutput = -1
    else if (isOutput) {
      if (lastOutput >= 0 && at - lastOutput <= LONGEST_GAP + 1) pasted.fill(true, lastOutput, at)
      lastOutput = at
    }
  })
  return pasted
}
