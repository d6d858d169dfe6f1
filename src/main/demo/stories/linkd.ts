// Waiting for approval to run a migration.
import { create, edit, person, read, run, type Say, type Story } from '../story'

const FILES = {
  'go.mod': 'module example.com/linkd\n\ngo 1.23\n',
  Makefile: 'migrate:\n\tmigrate -path migrations -database "$(DATABASE_URL)" up\n',
  'migrations/0001_links.up.sql': 'CREATE TABLE links (\n  slug TEXT PRIMARY KEY,\n  target TEXT NOT NULL\n);\n',
  'store/links.go': `package store

import (
\t"context"
\t"database/sql"
)

// Resolve returns the address that a short link points to.
func Resolve(ctx context.Context, db *sql.DB, slug string) (string, error) {
\tconst query = "SELECT target FROM links WHERE slug = $1"
\tvar target string
\terr := db.QueryRowContext(ctx, query, slug).Scan(&target)
\treturn target, err
}
`,
}

export const linkd = (say: Say): Story => ({
  project: 'linkd',
  branch: 'link-expiry',
  files: FILES,
  endedMinutesAgo: 18,
  ending: { type: 'approval' },
  steps: [
    person(
      say(
        'Let short links expire after a set date. Existing links must keep working. Never edit a migration that has already shipped.',
        '让短链接可以在指定日期后过期。现有链接必须继续可用。不要修改已经发布的迁移文件。',
      ),
    ),
    read(say('Reading how links are resolved.', '先看链接是如何解析的。'), 'store/links.go'),
    read(say('And the current schema.', '再看现有的表结构。'), 'migrations/0001_links.up.sql'),
    create(
      say('A nullable column leaves existing links as they are.', '新增一个可为空的列，现有链接不受影响。'),
      'migrations/0002_expiry.up.sql',
      'ALTER TABLE links ADD COLUMN expires_at TIMESTAMPTZ;\n',
    ),
    edit(
      say('Expired links should no longer resolve.', '过期的链接不应再被解析。'),
      'store/links.go',
      '\tconst query = "SELECT target FROM links WHERE slug = $1"',
      '\tconst query = "SELECT target FROM links WHERE slug = $1 AND (expires_at IS NULL OR expires_at > now())"',
    ),
    run(say('Checking that it builds.', '确认能够编译。'), 'go build ./...'),
    run(
      say('The local database needs the new column before I can try it.', '本地数据库需要先加上新列才能验证。'),
      'make migrate',
    ),
  ],
})
