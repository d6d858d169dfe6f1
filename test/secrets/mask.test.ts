import fc from 'fast-check'
import { expect, test } from 'vitest'
import { maskSecrets } from '../../src/main/secrets'
import { fakeSecret } from '../handoff/reports'
import { FORMS, READABLE } from './forms'

const random = fakeSecret('', 24)
const keyLine = (edge) => `-----${edge} RSA PRIVATE ${'KEY'}-----`

test.each([
  ...['ghp_', 'github_pat_', 'glpat-', 'sk-ant-api03-', 'sk-proj-', 'sk_live_', 'AIza', 'xoxb-', 'npm_', 'hf_'].map(
    (prefix) => ['use § here', fakeSecret(prefix)],
  ),
  ['id §.', fakeSecret('AKIA', 16).toUpperCase()],
  ['a token cut short: §…', fakeSecret('ghp_', 14)],
  ['-§', fakeSecret('ghp_')],
  ['"first\\n§"', fakeSecret('ghp_')],
  ['密钥§别泄露', fakeSecret('sk-')],
  ['jwt §', `${fakeSecret('eyJ')}.${fakeSecret('eyJ')}.${random}`],
  ['key:\n§\nnext', `${keyLine('BEGIN')}\n${fakeSecret('', 64)}\nabc=\n${keyLine('END')}`],
  ['§', `${keyLine('BEGIN')}\n+${fakeSecret('', 64)}\n+${fakeSecret('', 64)}`],
  ['postgres://app:§@db:5432/shop', 'p@ss'],
  ['redis://:§@cache', 'hunter2'],
  ['https://§@example.com/repo.git', random],
  ['https://example.com/?a=1&api_key=§&b=2', random],
  ['curl -H "Authorization: Bearer §" x', random],
  ['{"Authorization": "Basic §"}', 'dXNlcjpwYXNz'],
  ['X-Api-Key: §', random],
  ['Cookie: §', `sid=${random}; theme=dark`],
  ['curl -u admin:§ localhost', 'letmein'],
  ['mysql -u root -p§ shop', 'letmein'],
  ['DB_PASSWORD=§ npm test', 'letmein'],
  ['export AWS_SECRET_ACCESS_KEY=§', `${random}/+x`],
  ['STRIPE_KEY=§', random],
  ["const password = '§'", 'open sesame'],
  ['{"client_secret":"§"}', random],
  ['{\\"apiKey\\": \\"§\\"}', random],
  ['deploy --token § --yes', random],
  ['//registry.example.com/:_authToken=§', random],
  ['the password is §.', 'hunter2!x'],
  ['密码是 §，别提交', 'hunter22'],
  ['log in with §', fakeSecret('dckr_pat_', 27)],
  ['§', fakeSecret('figd_', 40)],
  ...FORMS,
])('masks %s', (template, secret) => {
  const { text, masked } = maskSecrets(template.replace('§', () => secret))
  expect(text).toBe(template.replace('§', '[masked]'))
  expect(masked).toHaveLength(1)
  expect(masked[0].hint.length).toBeLessThanOrEqual(5)
  expect(maskSecrets(text)).toEqual({ text, masked: [] })
})

test.each([
  `commit ${'3ed1578a'.repeat(5)}`,
  '6f92a009-d836-4c1e-9a55-0d5b6f3c2e10',
  'test_refresh_token_expires_after_3600_seconds',
  'tests/test_token.py::test_password_reset2 FAILED',
  'auth > token: rejects an expired one',
  'src/auth/token.ts:42:7',
  'branch task-1234567890abcdefgh and sk-learn-upgrade-to-1-4-notes',
  'max_tokens=4096 MAX_TOKEN=4096',
  'const token = await getToken2(user)',
  'password: string',
  'token = process.env.API_TOKEN_2',
  'if (token === "identifier")',
  "SyntaxError: Unexpected token: 'function'",
  'API_KEY=$API_KEY TOKEN="$(gh auth token)" PASSWORD=<yours>',
  'GOOGLE_CREDENTIALS=/etc/keys/service2.json',
  'PWD=/home/sam/shop2',
  'http://localhost:3000/users/@sam',
  'git@example.com:shop/api.git',
  'Authorization: required for admins',
  '--- PASS: TestParse2 (0.00s)',
  'the token is invalid',
  ...READABLE,
])('leaves alone: %s', (text) => {
  expect(maskSecrets(text)).toEqual({ text, masked: [] })
})

test('masking twice changes nothing more', () => {
  const pieces = [...FORMS.flatMap(([form, secret]) => [...form.split('§'), secret]), ...READABLE, ' ', '\n', '"']
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''))
  fc.assert(
    fc.property(texts, (original) => {
      const { text } = maskSecrets(original)
      expect(maskSecrets(text).text).toBe(text)
    }),
    { seed: 13, numRuns: 3000 },
  )
})

test('a value that is named once is masked wherever the text repeats it', () => {
  expect(maskSecrets('Try ./connect sam Wm4tRk82zzQ.\nDB_PASSWORD=Wm4tRk82zzQ').text).toBe(
    'Try ./connect sam [masked].\nDB_PASSWORD=[masked]',
  )
})
