//! Many programs in one call: a class in one search, and a repository that has not changed.

use std::time::Instant;

use crate::lab::Lab;
use crate::row;

/// The first is right. The problem is to print the greatest sum of a run.
const LOOPS: [&str; 6] = [
    "best, run = a[0], 0\nfor x in a:\n    run = max(run, 0) + x\n    best = max(best, run)",
    "best, run = 0, 0\nfor x in a:\n    run = max(run, 0) + x\n    best = max(best, run)",
    "best, run = a[0], 0\nfor x in a[:-1]:\n    run = max(run, 0) + x\n    best = max(best, run)",
    "best, run = a[0], 0\nfor x in a:\n    run = (run if x > 0 else 0) + x\n    best = max(best, run)",
    "best, run = -10**8, 0\nfor x in a:\n    run = max(run, 0) + x\n    best = max(best, run)",
    "best = max(a[1], *a)",
];

pub(crate) fn class(lab: &Lab) {
    let program = |student: usize| {
        let body = LOOPS[if student.is_multiple_of(3) { 0 } else { 1 + student % 5 }];
        format!("# {student}\ninput()\na = list(map(int, input().split()))\n{body}\nprint(best)\n")
    };
    lab.write("right.py", &program(0));
    lab.write("cases/1.in", "1\n1\n");
    lab.write("cases/1.ans", "1\n");
    let search = |what: &str, code| {
        lab.time(&format!("judge stress {what} --reference right.py --spec 'N: 1..2e5; A[N]: -1e9..1e9'"), code)
    };
    let [small, large] = [30, 300].map(|size| {
        (0..size).for_each(|student| lab.write(&format!("{size}/{student}.py"), &program(student)));
        // This builds them.
        lab.command(&format!("judge test {size} --cases cases")).status().unwrap();
        search(&size.to_string(), 1)
    });
    let alone: f64 = (0..30).map(|student| search(&format!("30/{student}.py"), i32::from(student % 3 > 0))).sum();
    println!("A class in Python, of which a third is right");
    row("30 in one search", small, "s", &format!("{:.1} times as fast as one by one (target: 4)", alone / small));
    row("300", large, "s", &format!("{:.1} times as long (target: 10)", large / small));
}

pub(crate) fn repository(lab: &Lab) {
    println!("A repository of solutions in Python, each with two samples");
    let [small, large] = [200, 2000].map(|size| {
        for problem in 0..size {
            lab.write(&format!("{size}/p{problem}/main.py"), &format!("print(int(input()) + {problem})\n"));
            for number in [1, 2] {
                lab.write(&format!("{size}/p{problem}/test/sample-{number}.in"), &format!("{number}\n"));
                lab.write(&format!("{size}/p{problem}/test/sample-{number}.out"), &format!("{}\n", number + problem));
            }
        }
        let [first, second] = [(); 2].map(|()| {
            let started = Instant::now();
            assert!(lab.command("judge test .").current_dir(lab.path(&size.to_string())).status().unwrap().success());
            started.elapsed().as_secs_f64()
        });
        row(
            &format!("{size}, with nothing changed"),
            second * 1e3,
            "ms",
            &format!("1/{:.0} of the first, {first:.1} s (target: 1/20)", first / second),
        );
        [first, second]
    });
    println!(
        "  2,000 take {:.1} times as long at first, and then {:.1} times (target: 10)",
        large[0] / small[0],
        large[1] / small[1]
    );
}
