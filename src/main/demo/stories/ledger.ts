// Cut off in one agent, carried on in another, and now waiting for an answer.
import { create, edit, person, read, reply, run, type Say, type Story } from '../story'

const FILES = {
  'pyproject.toml': '[project]\nname = "ledger"\nversion = "0.4.0"\n',
  'ledger/cli.py': `import sys

from ledger.books import load


def main():
    entries = load(sys.argv[1])
    print(f"{len(entries)} entries")
`,
}

const EXPORT = `import csv


def write_csv(entries, out):
    writer = csv.writer(out)
    for entry in entries:
        writer.writerow([entry.date, entry.account, entry.cents])
`

export const ledger = (say: Say): Story => ({
  project: 'ledger',
  branch: 'csv-export',
  files: FILES,
  earlier: {
    endedMinutesAgo: 130,
    ending: { type: 'killed' },
    steps: [
      person(
        say(
          'Export the ledger as CSV for our accountant. Never write amounts as floats.',
          '把账本导出为 CSV 交给会计。不要用浮点数表示金额。',
        ),
      ),
      read(say('Reading the command.', '先看命令行入口。'), 'ledger/cli.py'),
      create(say('The writer gets a module of its own.', '导出逻辑单独放一个模块。'), 'ledger/export.py', EXPORT),
      edit(
        say('Importing it in the command.', '在命令行入口中引入。'),
        'ledger/cli.py',
        'from ledger.books import load',
        'from ledger.books import load\nfrom ledger.export import write_csv',
      ),
      run(say('Running the tests.', '运行测试。'), 'pytest'),
    ],
  },
  endedMinutesAgo: 42,
  ending: { type: 'completed' },
  steps: [
    person(
      say('Finish the CSV export, with a header row and a --csv flag.', '继续完成 CSV 导出，加上表头和 --csv 参数。'),
    ),
    read(say('Reading what is there.', '先看已有的部分。'), 'ledger/export.py'),
    edit(
      say('Adding the header.', '加上表头。'),
      'ledger/export.py',
      '    writer = csv.writer(out)',
      '    writer = csv.writer(out)\n    writer.writerow(["date", "account", "cents"])',
    ),
    edit(
      say('Now the flag.', '接着加参数。'),
      'ledger/cli.py',
      '    entries = load(sys.argv[1])',
      '    entries = load(sys.argv[1])\n    if "--csv" in sys.argv:\n        return write_csv(entries, sys.stdout)',
    ),
    run(say('Running the tests.', '运行测试。'), 'pytest', '..................\n18 passed in 0.31s\n'),
    reply(
      say(
        'The export works, and all 18 tests pass. Should voided entries be left out, or exported with a status column?',
        '导出已经可用，18 个测试全部通过。作废的分录是直接略过，还是加一列状态一并导出？',
      ),
    ),
  ],
})
