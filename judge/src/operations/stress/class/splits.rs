//! The few small inputs on which programs differ and nothing says who is right, and the user's rulings on them.

use std::time::Duration;

use super::column::Column;
use super::{Class, Setting};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::parallel;
use crate::check::{CaseRunner, OutputChecker};
use crate::model::event::{Activity, Event};
use crate::model::{
    Behaviour, Case, CaseData, Clusters, RULED, Ruling, Side, Split, Standing, Verdict, dissent, sides,
};
use crate::operations::stress::find::given;
use crate::search::{FreshInput, LONGEST_READABLE, Tester};

const MOST_OPEN: usize = 8;
/// So many splits are shrunk, each for so long. One of at most so many bytes is left as it is.
const SHRINKING: (usize, Duration, u64) = (12, Duration::from_secs(2), 8);
/// An input that splits more may be so many bytes longer than twice the shortest.
const WORTH_MORE: u64 = 12;

impl Class<'_> {
    /// The programs that may be right, as the inputs of `columns` split them.
    fn rivals(&self, columns: impl IntoIterator<Item = usize>) -> Clusters {
        let rivals = (0..self.members.len()).filter(|&row| !self.members[row].is_out()).collect();
        let unjudged = columns.into_iter().filter(|&column| !self.columns[column].is_judged());
        Clusters::of(vec![rivals], unjudged.map(|column| (column, &self.columns[column].cells)), Behaviour::is_output)
    }

    pub(super) fn shrink_splits(&mut self) -> Result<()> {
        let Setting { tools, options, .. } = self.setting;
        let mut pairs = self.rivals(self.by_length()).witnesses;
        pairs.retain(|(column, _)| {
            options.shrink && tools.problem.can_validate() && self.columns[*column].bytes > SHRINKING.2
        });
        pairs.truncate(SHRINKING.0);
        self.events.activity(Activity::ShrinkingMany { left: pairs.len() });
        let (context, members, columns) = (&tools.context.with_jobs(1), &self.members, &self.columns);
        let shrunk = parallel::map(
            tools.context.jobs,
            pairs.into_iter(),
            || tools.within(context),
            |tools, (column, [one, other])| {
                let search = members[other].search.against_rival(&members[one].search).with_tools(tools);
                let mut tester = Tester::new(&search);
                let data = tester.with_answer(columns[column].data(tools.problem)?.input, None)?;
                let judgement = tester.judge_cold(&data)?.filter(|own| own.verdict == Verdict::WrongAnswer);
                let found = judgement.map(|judgement| given(tools.problem, data, judgement)).transpose()?;
                Ok(found.map(|found| search.shrink(found, SHRINKING.1, &mut |_: Event<'_>| {}).best.data.input))
            },
        )?;
        let mut added = Vec::new();
        for input in shrunk.into_iter().flatten() {
            // It may now be small enough for the reference.
            let answer = Tester::new(&self.members[0].search).with_answer(input.clone(), Some(SHRINKING.1))?.answer;
            added.push(self.add_shrunk(&input, answer)?);
        }
        added.sort_unstable();
        self.run_on_all(added)
    }

    /// Of the short inputs that split the largest group that is left, the one after which the fewest clusters stay together.
    fn next_split(&self) -> Option<usize> {
        let order = self.by_length();
        let clusters = self.rivals(order.iter().copied()).members;
        self.rivals(self.open.iter().copied()).members.into_iter().find_map(|group| {
            let inside = Vec::from_iter(clusters.iter().filter(|cluster| group.contains(&cluster[0])));
            let left_together = |column: &Column| {
                let did =
                    |at: usize| inside[at].iter().find_map(|&row| column.cells[row].filter(|own| own.is_output()));
                let sides = sides(&Vec::from_iter(0..inside.len()), did);
                (sides.len() > 1 && !column.is_judged())
                    .then(|| inside.len() - sides[1..].iter().map(|(_, own)| own.len()).sum::<usize>())
            };
            let new = order.iter().filter(|column| !self.open.contains(column));
            let mut splitting =
                new.filter_map(|&column| Some((left_together(&self.columns[column])?, column))).peekable();
            let longest = 2 * self.columns[splitting.peek()?.1].bytes + WORTH_MORE;
            let short = splitting.take_while(|(_, column)| self.columns[*column].bytes <= longest);
            short.min_by_key(|(left, _)| *left).map(|(_, column)| column)
        })
    }

    /// After an interruption nothing more can run, so these rest on warm runs.
    pub(super) fn choose_splits_as_known(&mut self) {
        while let Some(column) = self.next_split().filter(|_| self.open.len() < MOST_OPEN) {
            self.open.push(column);
        }
    }

    pub(super) fn choose_splits(&mut self) -> Result<()> {
        while let Some(column) = self.next_split().filter(|_| self.asks || self.open.len() < MOST_OPEN) {
            self.run_on_all(vec![column])?;
            if !self.confirm(column)? {
                continue;
            }
            let is_readable = self.asks && self.columns[column].bytes <= LONGEST_READABLE;
            let split = is_readable.then(|| self.open_split(column)).flatten();
            if split.map(|split| self.ask(column, &split)).transpose()?.flatten().is_none() {
                self.open.push(column);
            }
        }
        Ok(())
    }

    /// Runs one rival of each side in a process of its own. What is not the same there is forgotten.
    fn confirm(&mut self, at: usize) -> Result<bool> {
        let (tools, members, column) = (self.setting.tools, &self.members, &self.columns[at]);
        let rivals = Vec::from_iter((0..members.len()).filter(|&row| !members[row].is_out()));
        let sides = sides(&rivals, |row| column.cells[row].filter(|own| own.is_output()));
        let checker = || OutputChecker::new(tools);
        let unsteady = parallel::map(tools.context.jobs, sides.into_iter(), checker, |checker, (did, rows)| {
            let member = &members[rows[0]];
            let (_, judgement) = member.judge_cold(&mut CaseRunner::new(tools, member.search.submission), column)?;
            Ok((column.behaviour(&judgement, checker)? != did).then_some(rows[0]))
        })?;
        let mut is_steady = true;
        for row in unsteady.into_iter().flatten() {
            let member = &mut self.members[row];
            if member.search.is_warm() {
                member.search.go_cold();
                self.columns.iter_mut().filter(|own| !own.is_judged()).for_each(|own| own.cells[row] = None);
                is_steady = false;
            }
        }
        Ok(is_steady)
    }

    /// Returns the case that the ruling has become, on which all have then been judged.
    fn ask(&mut self, column: usize, split: &Split) -> Result<Option<Case>> {
        let problem = self.setting.tools.problem;
        let answer = match self.events.rule(split)? {
            Ruling::Answer(answer) => answer,
            ruling => {
                self.asks = matches!(ruling, Ruling::Skip);
                return Ok(None);
            }
        };
        let saved = problem.save_case(Some(RULED), &split.input, Some(&answer))?;
        self.events.emit(Event::Ruled(&saved.input));
        let name = format!("found/{}", crate::base::files::stem(&saved.input));
        let case =
            Case { name, input: saved.input, answer: saved.answer, has_answer: true, is_linked: false, options: None };
        self.columns[column] = Column::stored(problem, &case, self.members.len())?;
        self.run_on_all(vec![column]).map(|()| Some(case))
    }

    /// Returns the new case, if the ruling goes against the reference.
    pub(super) fn ask_about_dispute(&mut self) -> Result<Option<Case>> {
        while let Some((column, split)) = self.dispute().filter(|own| self.is_for_user(own)) {
            let Some(case) = self.ask(column, &split)? else { break };
            let (tools, answer) = (self.setting.tools, split.answer.unwrap_or_default());
            let ruled: CaseData = self.columns[column].data(tools.problem)?;
            if OutputChecker::new(tools).check(&ruled, &answer)?.verdict == Verdict::WrongAnswer {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    fn is_for_user(&self, (column, _): &(usize, Split)) -> bool {
        self.asks && self.columns[*column].case.is_none() && self.columns[*column].bytes <= LONGEST_READABLE
    }

    fn dispute(&self) -> Option<(usize, Split)> {
        let judged = Vec::from_iter(self.by_length().into_iter().filter(|&column| self.columns[column].is_judged()));
        let case = |column: &usize| self.columns[*column].case.as_ref();
        let inputs = Vec::from_iter(
            judged.iter().map(|own| (&self.columns[*own].cells, case(own).is_some_and(Case::is_sample))),
        );
        let is_otherwise_right = |cluster: &[usize]| {
            let passes = |column: &usize| {
                cluster.iter().all(|&row| !matches!(self.columns[*column].cells[row], Some(Behaviour::Prints(_))))
            };
            let mut reports = cluster.iter().filter_map(|&row| self.members[row].blamed.as_ref()?.report.as_ref());
            let samples = Vec::from_iter(judged.iter().filter(|own| case(own).is_some_and(Case::is_sample)));
            judged.iter().filter(|own| case(own).is_some_and(Case::is_ruling)).all(passes)
                && samples.iter().filter(|own| passes(own)).count() * 2 >= samples.len()
                && reports.all(|report| report.diagnosis.candidates.is_empty())
        };
        let problem = self.setting.tools.problem;
        // With no answers of its own to compare with, a checker has none that could be wrong.
        let has_answers = problem.interactor.is_none() && (problem.checker.is_none() || problem.reference.is_some());
        let (cluster, at) =
            dissent((0..self.members.len()).collect(), &inputs, is_otherwise_right).filter(|_| has_answers)?;
        Some((judged[at], self.split(judged[at], Standing::Disputed(cluster.len()))?))
    }

    fn open_split(&self, column: usize) -> Option<Split> {
        let input = self.columns[column].data(self.setting.tools.problem).ok()?.input;
        self.split(column, Standing::Open(self.members[0].search.question_about(&input)))
    }

    fn split(&self, column: usize, standing: Standing) -> Option<Split> {
        let (problem, column) = (self.setting.tools.problem, &self.columns[column]);
        let CaseData { input, answer, .. } = column.data(problem).ok()?;
        let side = |(did, rows): (Behaviour, Vec<usize>)| Side {
            output: column.output(did, answer.as_ref()),
            is_cut: column.is_cut(did),
            submissions: rows.into_iter().map(|row| self.members[row].spec.name.clone()).collect(),
        };
        let sides =
            sides(&Vec::from_iter(0..self.members.len()), |row| column.cells[row]).into_iter().map(side).collect();
        let (pattern, case) =
            (FreshInput::pattern_of(problem, &input).ok()?, column.case.as_ref().map(|case| case.name.clone()));
        let answer: Option<Blob> = answer.filter(|answer| !answer.is_empty());
        Some(Split { problem: problem.name.clone(), input, pattern, case, answer, standing, sides })
    }

    /// Whether rivals still differ on it.
    fn is_still_open(&self, column: usize) -> bool {
        self.rivals([column]).members.len() > 1
    }

    pub(super) fn is_in_open_split(&self, row: usize) -> bool {
        !self.members[row].is_out() && self.open.iter().any(|&column| self.is_still_open(column))
    }

    /// A dispute comes first. With no reference, the short inputs on which programs have failed come last.
    pub(super) fn splits(&self) -> Vec<Split> {
        let (dispute, mut shown) = (self.dispute(), self.open.clone());
        shown.retain(|&column| self.is_still_open(column));
        let open = shown.clone().into_iter().filter_map(|column| self.open_split(column));
        shown.extend(dispute.as_ref().map(|(column, _)| *column));
        let reports = self.members.iter().filter_map(|member| member.blamed.as_ref()?.report.as_ref());
        let failing = Vec::from_iter(reports.map(|report| report.counterexample.data.input.short_digest()));
        let is_settled = |at: &usize| {
            let column = &self.columns[*at];
            !shown.contains(at) && column.bytes <= LONGEST_READABLE && failing.contains(&column.digest)
        };
        let settled =
            self.by_length().into_iter().filter(|_| !self.setting.tools.problem.can_judge_answers()).filter(is_settled);
        let settled =
            settled.filter_map(|column| self.split(column, Standing::Settled)).filter(|own| own.sides.len() > 1);
        dispute.map(|(_, split)| split).into_iter().chain(open).chain(settled).collect()
    }
}
