//! Sorts a statement's lines by the heading that they stand under, and takes out its samples.

use std::collections::VecDeque;

use super::markup::{Block, CODE_END, CODE_START};
use crate::guess::pattern::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::guess) enum Section {
    /// The story and the task.
    Legend,
    Input,
    Constraints,
    Output,
    Interaction,
    Samples,
    /// Notes, subtasks and credits.
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    Of(Section),
    SampleInput,
    SampleOutput,
    /// Notes, among which the bounds stand.
    Remarks,
}

static HEADINGS: [(Pattern, Heading); 10] = [
    (Pattern::new(r"^(说明/提示|说明|提示)$"), Heading::Remarks),
    (
        Pattern::new(r"^((sample|example) input|예제 입력|입력 예시?|입력 예제|入力例|输入样例|样例输入)"),
        Heading::SampleInput,
    ),
    (
        Pattern::new(r"^((sample|example) output|예제 출력|출력 예시?|출력 예제|出力例|输出样例|样例输出)"),
        Heading::SampleOutput,
    ),
    (
        Pattern::new(
            r"^(input( format| specification| data| description| and output)?|입력( 형식)?|入力|输入(格式|描述)?|входные данные)$",
        ),
        Heading::Of(Section::Input),
    ),
    (
        Pattern::new(
            r"^(output( format| specification| data| description)?|출력( 형식)?|出力|输出(格式|描述)?|выходные данные)$",
        ),
        Heading::Of(Section::Output),
    ),
    (
        Pattern::new(r"^(constraints?|limits|input limits|제한|제한 ?사항|제약 ?조건|制約|数据(范围|规模).*)$"),
        Heading::Of(Section::Constraints),
    ),
    (Pattern::new(r"^(interaction( protocol)?|인터랙션)$"), Heading::Of(Section::Interaction)),
    (
        Pattern::new(r"^(examples?|samples?|sample tests?|예제|(输入输出)?样例|примеры?)$"),
        Heading::Of(Section::Samples),
    ),
    (
        Pattern::new(r"^(problem statement|problem|statement|description|task|문제( 설명)?|题目描述|問題文)$"),
        Heading::Of(Section::Legend),
    ),
    (
        Pattern::new(
            r"^(notes?|hints?|scoring|subtasks?|partial score|explanation|서브태스크|힌트|노트|출처|성능 요약|(알고리즘 )?분류|제출 일자|통계)$",
        ),
        Heading::Of(Section::Other),
    ),
];

fn heading(text: &str) -> Option<Heading> {
    let title = text.trim_matches(|letter: char| !letter.is_alphabetic()).to_lowercase();
    let title = title
        .trim_end_matches("copy")
        .trim_end_matches("복사")
        .trim_end_matches("复制")
        .trim_end_matches(|letter: char| !letter.is_alphabetic());
    let known =
        HEADINGS.iter().filter(|_| title.len() < 40 && !title.is_empty()).find(|(pattern, _)| pattern.is_in(title));
    known.map(|&(_, heading)| heading)
}

#[derive(Default)]
pub(super) struct Sections {
    pub(super) lines: Vec<(Section, String)>,
    /// The inputs of the samples.
    pub(super) samples: Vec<String>,
    pub(super) answers: Vec<String>,
}

pub(super) fn sections(blocks: Vec<Block>) -> Sections {
    let has_code = blocks.iter().any(|block| matches!(block, Block::Code(_)));
    let mut found = Sections::default();
    let mut section = Section::Legend;
    // A table names both halves of a sample before it shows either.
    let mut announced = VecDeque::new();
    let mut has_remarks = false;
    for block in blocks {
        let title = match &block {
            Block::Heading(text) => heading(text),
            // The limits at the top of a page have a line "input", and then "standard input".
            Block::Line(text)
                if section == Section::Samples || text.trim().to_lowercase() != text.trim() || !text.is_ascii() =>
            {
                heading(text)
            }
            _ => None,
        };
        let title = match title {
            Some(Heading::Of(Section::Input)) if section == Section::Samples => Some(Heading::SampleInput),
            Some(Heading::Of(Section::Output)) if section == Section::Samples => Some(Heading::SampleOutput),
            other => other,
        };
        match (title, block) {
            (Some(Heading::Of(next)), _) => section = next,
            (Some(Heading::Remarks), _) => (section, has_remarks) = (Section::Other, true),
            (Some(half), _) => {
                section = Section::Samples;
                announced.push_back(half);
                found.samples.extend((half == Heading::SampleInput && !has_code).then(String::new));
            }
            (None, Block::Heading(_)) if matches!(section, Section::Legend | Section::Input | Section::Samples) => {}
            (None, Block::Heading(_)) => section = Section::Other,
            (None, Block::Code(text)) if section == Section::Samples => match announced.pop_front() {
                Some(Heading::SampleInput) => found.samples.push(text),
                Some(_) => found.answers.push(format!("{}\n", text.trim_matches('\n'))),
                None => {}
            },
            (None, Block::Line(text)) if section == Section::Samples => {
                let is_input = !has_code && announced.back() == Some(&Heading::SampleInput) && text.trim() != "Copy";
                if let Some(sample) = found.samples.last_mut().filter(|_| is_input) {
                    sample.extend([text.replace([CODE_START, CODE_END], "").trim(), "\n"]);
                } else if has_code {
                    found.lines.push((Section::Other, text));
                }
            }
            (None, Block::Code(text)) => found.lines.extend(text.lines().map(|line| (section, line.to_owned()))),
            (None, Block::Line(text)) if has_remarks && matches!(section, Section::Other | Section::Constraints) => {
                found.add_line(of_remark(&text, section), &text);
            }
            (None, Block::Line(text)) => found.add_line(section, &text),
        }
    }
    found.samples =
        found.samples.iter().map(|text| format!("{}\n", text.trim())).filter(|text| text.len() > 1).collect();
    if found.answers.len() != found.samples.len() {
        found.answers.clear();
    }
    found.lines.retain(|(_, line)| !line.trim().is_empty());
    found
}

/// Bounds on all the tests are constraints, and those on a part of them are not.
fn of_remark(text: &str, section: Section) -> Section {
    static ALL: Pattern =
        Pattern::new(r"100\s*\\?%|(?:全部|所有)的?(?:测试)?(?:数据|点)|保证|^[\s(-]*\$[^$]*(?:\\le|≤)");
    static PART: Pattern = Pattern::new(r"(?:^|\D)\d\d?\s*\\?%|(?i:subtask)|子任务");
    match section {
        _ if PART.is_in(text) => Section::Other,
        _ if ALL.is_in(text) => Section::Constraints,
        _ => section,
    }
}

impl Sections {
    /// Joins it to the line before, if that was only wrapped.
    fn add_line(&mut self, section: Section, text: &str) {
        static BULLET: Pattern = Pattern::new(r"^\s*(?:(?:>|[-*•] |\d\. )\s*)*");
        static GOES_ON: Pattern = Pattern::new(r"^\s*(?:[a-z]{2,}[ ,.]|[),.—(])");
        static UNFINISHED: Pattern = Pattern::new(r"[a-z]{2} .*[^.:\s]\s*$");
        let line = BULLET.replace(text, |_| String::new()).replace("**", "").replace("-   - ", " ");
        match self.lines.last_mut() {
            Some((_, last)) if last.len() < 2000 && GOES_ON.is_in(text) && UNFINISHED.is_in(last) => {
                last.extend([" ", &line])
            }
            _ => self.lines.push((section, line)),
        }
    }
}
