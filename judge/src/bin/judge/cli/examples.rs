//! What each command's help ends with.

pub(super) const JUDGE: &str = "\
Examples:
  judge test mine.cpp                  judge it on the cases in this folder
  judge run mine.cpp --debug           run it on what you type, with every check on
  judge stress mine.py -p turret       find the smallest input on which it fails
  judge stress a.cpp                   the same, beside any problem's page or samples
  judge stub brute a.cpp               start a brute force, with which it finds far more
  judge stress fast.cpp --reference brute.py --spec 'N: 1..2e5; A[N]: -1e9..1e9'
  judge help stress                    all about one command

Exit codes: 0 passed, 1 failed, 2 wrong call or set-up, 3 the judge's side failed, 4 unsure,
130 interrupted.";

pub(super) const TEST: &str = "\
A case is NAME.in beside NAME.ans or NAME.out. A PROG is given like a SUBMISSION.

Examples:
  judge test mine.cpp                  on the cases in this folder, or judge.toml's problem
  judge test mine.cpp --watch          and again on every save
  judge test mine.py --cases tests --time-limit 1s
  judge test .                         each source of a repository on its own cases
  judge test . --problems ../library-checker-problems --markdown report.md
  judge test class/ -p turret --html report.html
  judge test class/ --csv marks.csv --feedback pages

Verdicts: AC accepted, WA wrong answer, TLE time limit, MLE memory limit, OLE output limit,
RE run-time error, CE compile error, JE the judge's side failed, UNSURE nothing failed and a pass
cannot be claimed.";

pub(super) const RUN: &str = "\
The program's output has stdout to itself. Its stderr, time and memory go to stderr.

Examples:
  judge run a.cpp                      on what you type
  judge run a.cpp big.in --debug       with the line of any bad access or overflow
  judge run a.cpp --save               and keep that as a case";

pub(super) const CASES: &str = "\
Examples:
  judge cases a.cpp                    those that `judge test a.cpp` runs
  judge cases a.cpp --add              and one more, to fill in";

pub(super) const STRESS: &str = "\
Inputs come from --spec or --generator, or are guessed from the samples and the statement, as by
`judge spec`. With no --reference, the program is checked against itself, and you get a few tiny
inputs to check by hand. A PROG is given like a SUBMISSION.

Examples:
  judge stress a.cpp
  judge stress a.cpp --ask
  judge stress mine.cpp --reference right.py
  judge stress mine.py -p turret
  judge stress class/ --ask            many programs against each other
  judge stress class/ --reference right.py --html class.html --feedback pages
  judge stress fast.cpp --reference brute.py --spec 'N: 1..2e5; A[N]: -1e9..1e9'
  judge stress fast.cpp --reference brute.py --generator gen.py --for 1min";

pub(super) const FIX: &str = "\
Fix takes the flags of stress. Stored cases alone will do, but with a reference an edit is tested
far better. It edits C, C++, Java and Python, and changes the file only under --write.

Examples:
  judge fix mine.cpp --reference right.py
  judge fix mine.py
  judge fix Main.java -p turret --fix-for 5min --write";

pub(super) const SHRINK: &str = "\
Shrink needs answers (--reference) and a way to know a valid input (--spec or --validator), or a
problem that has both. With neither, it guesses a description from the samples, the statement and
the input. A PROG is given like a SUBMISSION.

Examples:
  judge shrink mine.cpp big.in --reference right.py
  judge shrink mine.py big.in -p turret
  judge shrink fast.cpp big.in --reference brute.py --spec 'N: 1..2e5; A[N]: -1e9..1e9'";

pub(super) const BUNDLE: &str = "\
Headers are looked for beside the file that includes them, in the folders of -I and of the
language's `include`, and at the top of the repository. The AtCoder Library is put in too.

Examples:
  judge bundle a.cpp
  judge bundle a.cpp -I ~/library -I ~/ac-library";

pub(super) const STUB: &str = "\
It writes a-brute.py, a-check.py or a-interactor.py beside a.cpp, and replaces nothing. You fill in
one function. From then on, every command that is given a.cpp uses it.

Examples:
  judge stub brute a.cpp               return a test's answer, in the simplest way
  judge stub checker a.cpp             assert what a right output is like
  judge stub interactor a.cpp --spec 'N: 1..1000; X: 1..N'";

pub(super) const SPEC: &str = "\
Stress and shrink use this guess by themselves where there is no description. Its comments say which
bounds are the statement's and which the samples', and quote what was not understood.

Examples:
  judge spec                           from the samples and the statement in this folder
  judge spec --write                   and save it as input.spec, to be edited
  judge spec --statement -             from a statement that you paste";

pub(super) const GENERATE: &str = "\
Examples:
  judge generate                       for every problem of judge.toml
  judge generate -p sums --check       are this problem's cases up to date?";

pub(super) const REVIEW: &str = "\
Where the reference no longer prints a stored answer, `judge test` leaves its output as a proposal.

Examples:
  judge review                         look at each one, and decide
  judge review -p sums --accept        accept all of one problem's";

pub(super) const VERIFY: &str = "\
It checks that the inputs are valid, that the answers are the reference's, that each program under
submissions/ gets the verdict of its folder, and that the cases reject every known mistake.
With --mutate it needs no wrong solution: it makes them, by editing the right ones.

Examples:
  judge verify                         every problem of judge.toml
  judge verify cases/sums --strengthen
  judge verify --mutate --strengthen";

pub(super) const EXPORT: &str = "\
The package has the cases, subtasks, limits, statement, submissions and checker, and a validator
made from the description. Run `judge verify --strict` first. Nothing is overwritten.

Examples:
  judge export --to kattis sum         a folder, in the legacy version
  judge export --to kattis sum.zip     to upload to DOMjudge
  judge export --to kattis turret -p turret --format-version 2025-09";

pub(super) const INIT: &str = "\
It adds to the nearest judge.toml, or starts one in this folder, and overwrites nothing.

Example:
  judge init sums && judge generate && judge verify";

pub(super) const LISTEN: &str = "\
Run it, then press the extension's button on a problem's or a contest's page. Each problem gets a
folder here with its samples, and its limits go to the nearest judge.toml. Problem A's solution
starts as a.cpp, if you have set a `template`. Nothing is overwritten.

Example:
  judge listen --count 1
  judge test a.cpp";

pub(super) const REPORT: &str = "\
The exit code is the one that a single run would have had.

Examples:
  judge report shard-1.json shard-2.json --junit junit.xml
  judge report run.json --html report.html";

pub(super) const COMPLETIONS: &str = "\
To load it in every new shell:
  bash, in ~/.bashrc:                  eval \"$(judge completions bash)\"
  zsh, in ~/.zshrc after compinit:     eval \"$(judge completions zsh)\"
  fish, in config.fish:                judge completions fish | source
  PowerShell, in $PROFILE:             judge completions powershell | Out-String | Invoke-Expression";
