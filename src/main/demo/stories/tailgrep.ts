// Ended by an API error. The person then stashed the edits, which the log cannot know.
import { edit, person, read, runFailing, type Say, type Story } from '../story'

const FILES = {
  'Cargo.toml': '[package]\nname = "tailgrep"\nversion = "0.7.1"\nedition = "2021"\n',
  'src/args.rs': `use clap::Parser;

#[derive(Parser)]
pub struct Args {
    /// Text to look for
    pub pattern: String,
}
`,
  'src/filter.rs': `use crate::{args::Args, entry::Entry};

pub fn keep(entry: &Entry, args: &Args) -> bool {
    entry.message.contains(&args.pattern)
}
`,
}

const FAILING_BUILD = `   Compiling tailgrep v0.7.1
error[E0308]: mismatched types
 --> src/filter.rs:4:60
  |
4 |     let recent = args.since.is_none_or(|since| entry.age < since);
  |                                                            ^^^^^ expected \`Duration\`, found \`u64\`

error: could not compile \`tailgrep\` (bin "tailgrep") due to 1 previous error
`

export const tailgrep = (say: Say): Story => ({
  project: 'tailgrep',
  branch: 'main',
  files: FILES,
  endedMinutesAgo: 135,
  ending: { type: 'error', message: 'The provider is overloaded. Please try again later.' },
  afterwards: { type: 'stash', message: 'half-done --since flag' },
  steps: [
    person(
      say(
        'Add a --since flag that hides older log lines. Keep the output exactly the same when the flag is not given.',
        '添加 --since 参数，用来隐藏较早的日志行。不传这个参数时，输出必须保持不变。',
      ),
    ),
    read(say('Reading the arguments.', '先看参数定义。'), 'src/args.rs'),
    read(say('And the filter.', '再看过滤逻辑。'), 'src/filter.rs'),
    edit(
      say('Adding the flag.', '添加参数。'),
      'src/args.rs',
      '    pub pattern: String,',
      '    pub pattern: String,\n    /// Hide lines older than this many seconds\n    #[arg(long)]\n    pub since: Option<u64>,',
    ),
    edit(
      say('Using it in the filter.', '在过滤逻辑里使用它。'),
      'src/filter.rs',
      '    entry.message.contains(&args.pattern)',
      '    let recent = args.since.is_none_or(|since| entry.age < since);\n    recent && entry.message.contains(&args.pattern)',
    ),
    runFailing(say('Building.', '开始编译。'), 'cargo build', FAILING_BUILD),
  ],
})
