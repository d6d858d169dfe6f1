// The lines with which runners close. Each is matched at the start of a line.

export const TESTS_FAILED: RegExp[] = [
  /[#ℹ] (?:fail|cancelled) +[1-9]/, // node:test, tape
  /\s*(?:Tests|Test Suites|Test Files):? +[1-9]\d* failed/, // Jest, Vitest
  /\s+Errors {2}[1-9]\d* errors?$/, // Vitest's unhandled errors
  / {1,2}[1-9]\d* (?:failing|failed|fail)$/, // Mocha, Playwright, Bun
  /(?:=+ )?(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?)(?:, \d+ \w+)* in [\d.]+ ?s/, // pytest
  /FAILED \((?:failures|errors)=/, // unittest
  /FAIL(?:$|\s+\S+(?:\s+(?:[\d.]+s|\[\w+ failed\]|\([\d.]+ m?s\))|\.[cm]?[jt]sx?)$)/, // Go, Jest
  /DONE \d+ tests?(?:, \d+ skipped)?, [1-9]\d* (?:failure|error)/, // gotestsum
  /test result: FAILED|error: test (?:run )?failed/, // cargo
  /(?:\[ERROR\] )?Tests run: \d+, +Failures: (?:[1-9]|0, Errors: [1-9])|FAILURES!/, // Maven, JUnit 4, PHPUnit
  /\[ +[1-9]\d* tests failed +\]|\d+ tests? completed, [1-9]\d* failed/, // JUnit 5, Gradle
  /Failed! +- Failed:|Test Run Failed\.|Test summary: total: \d+, failed: [1-9]/, // dotnet
  /\d+ (?:examples?|tests?|specs?|runs, \d+ assertions), (?:[1-9]\d* failures?|0 failures, [1-9]\d* errors?)/, // RSpec, Minitest
  /\*\* TEST FAILED \*\*|\s*Executed \d+ tests?, with (?:\d+ tests? skipped and )?[1-9]\d* failures?/, // Xcode
  /Result: FAIL|# Looks like you failed|Bail out!|\d+% tests passed, [1-9]/, // Perl, CTest
]

export const TESTS_PASSED: RegExp[] = [
  /[#ℹ] (?:fail +0|ok)$|# pass +\d/,
  /\s*Tests:? +(?:\d+ \w+, )*\d+ passed/,
  / {1,2}\d+ (?:passing \(|passed \(|pass$)/,
  /(?:=+ )?\d+ passed(?:, \d+ \w+)* in [\d.]+ ?s/,
  /Ran \d+ tests? in [\d.]+s$|OK \(\d+ tests?/,
  /ok\s+\S+\s+(?:[\d.]+s|\(cached\))|DONE \d+ tests?\b/,
  /test result: ok/,
  /(?:\[\w+\] )?Tests run: \d+, +Failures: 0|\[ +0 tests failed +\]/,
  /Passed! +- Failed:|Test Run Successful\.|Test summary: total: \d+, failed: 0/,
  /\d+ (?:examples?|tests?|specs?|runs, \d+ assertions), 0 failures/,
  /\*\* TEST SUCCEEDED \*\*/,
  /Result: PASS|100% tests passed/,
]

/** A build tool or a task runner says that it failed, which a pipe cannot hide. */
export const TOOL_FAILED: RegExp[] = [
  /(?:\[INFO\] )?BUILD FAIL(?:URE|ED)|Build FAILED\.|\*\* BUILD FAILED \*\*/,
  /error: script "\S+" exited with code|\s?ERR_PNPM_RECURSIVE_\w+_FAIL/,
  /(?:Jest|ERROR|FAIL):? .{0,80}[Cc]overage .{0,80}(?:not met|not meet|not reached)/,
  /g?make(?:\[\d+\])?: \*\*\* |error: could not compile /,
  /npm (?:error|ERR!) (?:Lifecycle script|Missing script|Test failed|code ELIFECYCLE)|\s?ELIFECYCLE\s/,
  /error Command failed with exit code|error: [Rr]ecipe `\S+` failed|(?:mise )?ERROR task failed/,
  /Found [1-9]\d* errors?(?:\.$| in )|✖ \d+ problems? \([1-9]|[1-9]\d* issues:$/,
]
