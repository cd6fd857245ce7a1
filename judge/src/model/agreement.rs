//! How programs agree: which behave alike, the inputs that split them, and who differs from an answer.

use std::collections::HashMap;

use super::Verdict;
use crate::base::blob::Blob;

/// So many programs that agree against an answer are several.
const SEVERAL: usize = 3;
/// They cast no doubt on an answer that more than so many times as many programs give.
const OUTNUMBERED: usize = 3;

/// What a program did on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Behaviour {
    /// Its output was judged, and passed.
    Right,
    /// Its output is wrong, or nothing judges it. Outputs that count as the same have the same number.
    Prints(u64),
    Ends(Verdict),
}

/// Each program's behaviour on one input. There is none for one that has not run it.
pub(crate) type Behaviours = Vec<Option<Behaviour>>;

/// Programs, in groups that behaved alike.
pub(crate) struct Clusters {
    /// The largest first.
    pub members: Vec<Vec<usize>>,
    /// The few inputs that it takes to tell them apart, each with two programs that only it does.
    pub witnesses: Vec<(usize, [usize; 2])>,
}

impl Behaviour {
    pub(crate) fn is_output(self) -> bool {
        matches!(self, Self::Right | Self::Prints(_))
    }
}

/// Those of `programs` that did the same, the most first. One of which nothing is known is on no side.
pub(crate) fn sides(programs: &[usize], did: impl Fn(usize) -> Option<Behaviour>) -> Vec<(Behaviour, Vec<usize>)> {
    let (mut sides, mut places): (Vec<(Behaviour, Vec<usize>)>, _) = (Vec::new(), HashMap::new());
    for (program, behaviour) in programs.iter().filter_map(|&program| Some((program, did(program)?))) {
        let place = *places.entry(behaviour).or_insert(sides.len());
        sides.extend((place == sides.len()).then(|| (behaviour, Vec::new())));
        sides[place].1.push(program);
    }
    sides.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
    sides
}

impl Clusters {
    /// Splits the groups of `start` by each of `inputs` in turn, as far as their behaviours `count`.
    /// A program that has not run an input stays with the most.
    pub(crate) fn of<'b>(
        start: Vec<Vec<usize>>,
        inputs: impl IntoIterator<Item = (usize, &'b Behaviours)>,
        count: fn(Behaviour) -> bool,
    ) -> Self {
        let (mut members, mut witnesses) = (start, Vec::new());
        members.retain(|cluster| !cluster.is_empty());
        for (input, behaviours) in inputs {
            let did = |program: usize| behaviours[program].filter(|own| count(*own));
            for cluster in 0..members.len() {
                let mut known = members[cluster].iter().filter_map(|&program| did(program));
                if known.next().is_none_or(|first| known.all(|other| other == first)) {
                    continue;
                }
                let sides = sides(&members[cluster], did);
                witnesses.extend(sides[1..].iter().map(|(_, others)| (input, [sides[0].1[0], others[0]])));
                members[cluster].retain(|&program| did(program).is_none_or(|own| own == sides[0].0));
                members.extend(sides.into_iter().skip(1).map(|(_, others)| others));
            }
        }
        members.sort_by_key(|cluster| (std::cmp::Reverse(cluster.len()), cluster[0]));
        Self { members, witnesses }
    }
}

/// Several programs that print the same wherever they differ from the answers, and the first of `inputs` on which
/// they do. Those are judged inputs, and each says whether its answer is official, as a sample's is.
pub(crate) fn dissent(
    programs: Vec<usize>,
    inputs: &[(&Behaviours, bool)],
    is_otherwise_right: impl Fn(&[usize]) -> bool,
) -> Option<(Vec<usize>, usize)> {
    let all = inputs.iter().map(|(behaviours, _)| *behaviours).enumerate();
    let clusters = Clusters::of(vec![programs.clone()], all, Behaviour::is_output).members;
    let is_wrong = |program: usize, behaviours: &Behaviours| matches!(behaviours[program], Some(Behaviour::Prints(_)));
    let crashes =
        |program: usize| inputs.iter().any(|(own, _)| own[program] == Some(Behaviour::Ends(Verdict::RuntimeError)));
    let agrees = |program: usize| !crashes(program) && !inputs.iter().any(|(own, _)| is_wrong(program, own));
    let loyal = programs.iter().filter(|&&program| agrees(program)).count();
    clusters.into_iter().find_map(|mut cluster| {
        cluster.retain(|&program| !crashes(program) && !agrees(program));
        let differs = |(behaviours, _): &(&Behaviours, bool)| cluster.iter().any(|&own| is_wrong(own, behaviours));
        let is_official = inputs.iter().any(|input| input.1 && differs(input));
        let is_enough = match cluster.len() {
            many @ SEVERAL.. if !is_official => many * OUTNUMBERED >= loyal,
            many @ SEVERAL.. => many > loyal,
            many => many > loyal.max(1) && !is_official,
        };
        let is_shared = |(behaviours, _): &(&Behaviours, bool)| cluster.iter().all(|&own| is_wrong(own, behaviours));
        let first = inputs.iter().position(is_shared).filter(|_| is_enough && is_otherwise_right(&cluster))?;
        Some((cluster, first))
    })
}

/// An input on which programs differ.
#[derive(Clone, Debug)]
pub(crate) struct Split {
    pub problem: String,
    pub input: Blob,
    /// What it holds, if it is too long to read.
    pub pattern: Option<String>,
    /// The stored case that it is, if any.
    pub case: Option<String>,
    pub answer: Option<Blob>,
    pub standing: Standing,
    /// The most first.
    pub sides: Vec<Side>,
}

#[derive(Clone, Debug)]
pub(crate) enum Standing {
    /// Nothing says which side is right. There may be a question whether the input is allowed.
    Open(Option<String>),
    /// Those that fail on it are known.
    Settled,
    /// So many programs that are otherwise right agree against its answer.
    Disputed(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Side {
    /// Or else how they ended.
    pub output: Result<Blob, Verdict>,
    /// Whether that is only the beginning of the output.
    pub is_cut: bool,
    pub submissions: Vec<String>,
}

/// What the user says of a split.
pub(crate) enum Ruling {
    Answer(Blob),
    Skip,
    Quit,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter for each program: `.` is right, `!` a crash, a space is not run, and any other is an output.
    fn table(rows: &[&str]) -> Vec<Behaviours> {
        let behaviour = |letter| match letter {
            '.' => Some(Behaviour::Right),
            '!' => Some(Behaviour::Ends(Verdict::RuntimeError)),
            ' ' => None,
            other => Some(Behaviour::Prints(other as u64)),
        };
        rows.iter().map(|row| row.chars().map(behaviour).collect()).collect()
    }

    #[test]
    fn only_an_input_that_parts_a_cluster_is_a_witness() {
        let table = table(&["aaaaa", "aabb ", "ccdd ", "e!e e"]);
        let clusters = Clusters::of(vec![(0..5).collect()], table.iter().enumerate(), |_| true);
        assert_eq!(clusters.members, [vec![0, 4], vec![2, 3], vec![1]]);
        assert_eq!(clusters.witnesses, [(1, [0, 2]), (3, [0, 1])]);
    }

    #[test]
    fn an_answer_is_doubted_only_by_several_that_always_agree_and_are_not_far_outnumbered() {
        let dissent = |rows: &[&str], is_official: bool| {
            let table = table(rows);
            let inputs = Vec::from_iter(table.iter().map(|own| (own, is_official)));
            dissent((0..rows[0].len()).collect(), &inputs, |_| true)
        };
        assert_eq!(dissent(&[".......", "..a.aa.", "..b.bb."], false), Some((vec![2, 4, 5], 1)));
        assert_eq!(dissent(&["..a.aa.", "..b.bc."], false), None);
        assert_eq!(dissent(&["..a.aa.", ".....!."], false), None);
        assert_eq!(dissent(&["aaa.........."], false), None);
        assert_eq!([dissent(&["aa."], false), dissent(&["aa.."], false)], [Some((vec![0, 1], 0)), None]);
        assert_eq!([dissent(&["aaa.."], true), dissent(&["aaa..."], true)], [Some((vec![0, 1, 2], 0)), None]);
    }
}
