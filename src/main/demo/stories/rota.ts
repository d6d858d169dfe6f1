// Stopped by a usage limit, with a test still failing.
import { create, person, plan, read, runFailing, type Say, type Story } from '../story'

const FILES = {
  'pyproject.toml': '[project]\nname = "rota"\nversion = "2.4.0"\n',
  'rota/shifts.py': `from dataclasses import dataclass
from datetime import date, time


@dataclass(frozen=True)
class Shift:
    nurse: str
    day: date
    start: time
    end: time
`,
}

const EXPORT = `from datetime import datetime

from rota.shifts import Shift


def to_event(shift: Shift) -> dict[str, str]:
    start = datetime.combine(shift.day, shift.start)
    end = datetime.combine(shift.day, shift.end)
    return {
        "SUMMARY": shift.nurse,
        "DTSTART": f"{start:%Y%m%dT%H%M}00",
        "DTEND": f"{end:%Y%m%dT%H%M}00",
    }
`

const TESTS = `from datetime import date, time

from rota.ical import to_event
from rota.shifts import Shift


def test_day_shift():
    event = to_event(Shift("Ada", date(2026, 3, 2), time(7), time(15)))
    assert event["DTEND"] == "20260302T150000"


def test_night_shift_ends_next_day():
    event = to_event(Shift("Ada", date(2026, 3, 2), time(22), time(6)))
    assert event["DTEND"] == "20260303T060000"
`

const FAILING_RUN = `.F                                                                       [100%]
=================================== FAILURES ===================================
________________________ test_night_shift_ends_next_day ________________________

>       assert event["DTEND"] == "20260303T060000"
E       AssertionError: assert '20260302T060000' == '20260303T060000'

tests/test_ical.py:14: AssertionError
=========================== short test summary info ============================
FAILED tests/test_ical.py::test_night_shift_ends_next_day - AssertionError: assert '20260302T060000' == '20260303T060000'
1 failed, 1 passed in 0.04s
`

export function rota(say: Say): Story {
  const todos = [
    say('Turn a shift into a calendar event', '把班次转换成日历事件'),
    say('Handle shifts that cross midnight', '处理跨午夜的班次'),
    say('Add the export command', '添加导出命令'),
  ]
  return {
    project: 'rota',
    branch: 'ical-export',
    files: FILES,
    endedMinutesAgo: 41,
    ending: { type: 'rate-limited', resetsInMinutes: 60 },
    steps: [
      person(
        say(
          "Export the ward rota as an iCal file. Only use the standard library. Don't put patient names in any event.",
          '把病区排班导出为 iCal 文件。只能使用标准库。事件里不要出现患者姓名。',
        ),
      ),
      read(say('Reading the shift model.', '先看班次的数据模型。'), 'rota/shifts.py'),
      plan(say('Three steps.', '分三步来做。'), todos, 0),
      create(say('Starting with a single event.', '先处理单个事件。'), 'rota/ical.py', EXPORT),
      create(
        say('Tests for a day shift and a night shift.', '为白班和夜班各写一个测试。'),
        'tests/test_ical.py',
        TESTS,
      ),
      runFailing(say('Running them.', '运行测试。'), 'pytest -q', FAILING_RUN),
      plan(
        say(
          'The night shift fails because to_event in rota/ical.py:8 puts the end on the day the shift starts.',
          '夜班测试失败，原因是 rota/ical.py:8 的 to_event 把结束时间算在了开始的那一天。',
        ),
        todos,
        1,
      ),
    ],
  }
}
