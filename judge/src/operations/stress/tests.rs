use crate::model::{Obstacle, Unsure, Verdict};
use crate::operations::testing::Lab;

#[test]
fn a_pass_needs_enough_inputs_within_the_time() {
    let Some(mut lab) = Lab::new("print(input())\n") else { return };
    assert_eq!(lab.stress_until(150).run.verdict, Some(Verdict::Accepted));

    let Some(mut slow) = Lab::new("import time\ntime.sleep(0.1)\nprint(input())\n") else { return };
    assert!(matches!(slow.stress_until(3).run.obstacle, Some(Obstacle::Unsure(Unsure::FewCompared(3..100)))));
}

#[test]
fn a_failure_is_shrunk_however_little_time_is_left() {
    let Some(mut lab) = Lab::new("print(min(int(input()), 4320))\n") else { return };
    let result = lab.stress_until(40);
    assert_eq!(result.failures[0].counterexample.data.input.to_vec().unwrap(), b"4321\n");
}
