// Done, checked and committed.
import { edit, person, plan, read, reply, run, type Say, type Story } from '../story'

export function newsletter(say: Say): Story {
  const todos = [say('Normalise addresses on sign-up', '订阅时规范化邮箱地址'), say('Run the specs', '运行测试')]
  return {
    project: 'newsletter',
    branch: 'main',
    files: {
      'lib/signup.rb': `class Signup
  def initialize(list) = @list = list

  def call(email)
    @list << email unless @list.include?(email)
  end
end
`,
    },
    endedMinutesAgo: 200,
    ending: { type: 'completed' },
    afterwards: { type: 'commit', message: 'Ignore case in subscriber addresses' },
    steps: [
      person(say('Stop duplicate sign-ups that differ only in case.', '避免仅大小写不同的邮箱重复订阅。')),
      read(say('Reading the sign-up code.', '先看订阅代码。'), 'lib/signup.rb'),
      plan(say('This is a small change.', '改动不大。'), todos, 0),
      edit(
        say('Normalising before the comparison.', '在比较之前先规范化。'),
        'lib/signup.rb',
        '  def call(email)',
        '  def call(email)\n    email = email.strip.downcase',
      ),
      run(
        say('Running the specs.', '运行测试。'),
        'bundle exec rspec',
        '............\n\nFinished in 0.21 seconds\n12 examples, 0 failures\n',
      ),
      plan(say('They pass.', '全部通过。'), todos, 2),
      reply(
        say(
          'Addresses are now trimmed and lower-cased before they are compared. All 12 specs pass.',
          '邮箱地址现在会先去掉空格并转成小写再比较。12 个测试全部通过。',
        ),
      ),
    ],
  }
}

export const invoices = (say: Say): Story => ({
  project: 'invoices',
  branch: 'main',
  files: {
    'src/DueDate.cs': `namespace Invoices;

public static class DueDate
{
    public static DateOnly For(DateOnly issued)
    {
        var due = issued.AddDays(30);
        return due;
    }
}
`,
  },
  endedMinutesAgo: 1500,
  ending: { type: 'completed' },
  afterwards: { type: 'commit', message: 'Move weekend due dates to Monday' },
  steps: [
    person(say('Move due dates that fall on a weekend to the next Monday.', '到期日如果是周末，就顺延到下周一。')),
    read(say('Reading how the date is worked out.', '先看到期日是怎么算的。'), 'src/DueDate.cs'),
    edit(
      say('Skipping Saturday and Sunday.', '跳过周六和周日。'),
      'src/DueDate.cs',
      '        return due;',
      '        while (due.DayOfWeek is DayOfWeek.Saturday or DayOfWeek.Sunday) due = due.AddDays(1);\n        return due;',
    ),
    run(
      say('Running the tests.', '运行测试。'),
      'dotnet test',
      'Passed!  - Failed:     0, Passed:    31, Skipped:     0, Total:    31, Duration: 412 ms\n',
    ),
    reply(
      say(
        'Weekend due dates now move to Monday, and all 31 tests pass.',
        '周末的到期日现在会顺延到周一，31 个测试全部通过。',
      ),
    ),
  ],
})
