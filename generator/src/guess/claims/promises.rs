//! What statements promise about the input, and the phrases that they promise it in.

use super::Says;
use super::bounds::last_names;
use super::chains::quantity;
use super::mentions::COUNTED;
use super::phrase::{Phrase, span};
use super::topics::Topic;
use crate::guess::pattern::Captures;
use crate::guess::statement::{Piece, Section, Sentence, Symbol};
use crate::guess::term::{Function, Term};
use crate::syntax::Op;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::guess) enum Promise {
    Distinct,
    /// No two rows have the same pair, or point.
    DistinctPairs,
    Permutation,
    Increasing,
    Sorted,
    Decreasing,
    Prime,
    Odd,
    Even,
    Coprime,
    /// The two values of a row are the ends of an interval.
    Interval,
    /// Not every value is the least that it can be.
    NotAllLeast,
    /// The first value of a row is less than the second.
    Ordered,
    /// The edges of a tree lead from parent to child.
    Rooted,
    /// Something is said of the corners of a grid.
    Corners,
    NoLeadingZero,
    Brackets,
    Symmetric,
    /// A square grid has one value all along its diagonal.
    Diagonal,
    Tree,
    Connected,
    NoLoops,
    NoRepeatedEdges,
    Directed,
    Undirected,
    Acyclic,
    /// A path leads from the first vertex to the last.
    Route,
    Polygon,
    Convex,
    /// The corners of a polygon are given in a certain direction.
    Oriented,
}

impl Promise {
    pub(in crate::guess) fn topic(self) -> Topic {
        match self {
            Distinct | DistinctPairs | NoLoops | NoRepeatedEdges => Topic::Distinct,
            Increasing | Sorted | Decreasing => Topic::Order,
            Tree | Rooted => Topic::Tree,
            Connected | Route => Topic::Connected,
            Acyclic => Topic::Acyclic,
            Permutation => Topic::Permutation,
            NotAllLeast => Topic::Amount,
            _ => Topic::Other,
        }
    }
}

/// Where a phrase is taken as a promise. In the legend, most of these words are about the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Where {
    Input,
    Anywhere,
}

use Promise::*;
use Where::{Anywhere, Input};

#[rustfmt::skip]
static PHRASES: [(Promise, Where, Phrase); 42] = [
    (DistinctPairs, Input, Phrase::new(
        r"\b(?:points|pairs|positions|locations|cells|squares|coordinates|segments|intervals|request|queries|lines are|cards)\b.*\b(?:distinct|different|unique|coincide)|\b(?:distinct|different) (?:points|pairs|positions|locations|cells|squares)|\bno (?:two|pair)\b.*\b(?:(?:same|one|equal|identical) (?:point|position|location|cell|square|place|coordinates)|coincide)|\b(?:each|every) (?:square|cell|point|position) (?:\S+ )?at most one",
        "(?:위치|좌표|점|칸)[가는은이도]? .*(?:같은 경우[는가] 없|다[르름]|중복되지|겹치지)|같은 (?:위치|좌표|칸|점).*(?:없|않)|(?:하나의|한) (?:칸|위치)에 .*이상.*없")),
    (Distinct, Input, Phrase::new(
        r"(?:\b(?:are|is|be|all|pairwise|two|three|four|contains|pairs? of)|<name>) (?:[a-z-]+ ){0,2}?(?:distinct|different|unique)\b|\bdiffers?\b|\bno (?:two|duplicates?)\b|\b(?:no|not)\b.*\b(?:more than once|twice|repeat)|at most once",
        "서로 ?(?:다[른르름]|달라)|모두 ?(?:다[른르름]|달라)|중복[되된]?[지는이]? .*(?:않|없)|중복되지|같은 .*(?:경우[는가] 없|주어지지 않|두 번|여러 번 .*않)|같지 않")),
    (Distinct, Anywhere, Phrase::new(r"\b(?:given|there are|of|has) <name> (?:pairwise )?distinct (?:positive )?(?:integers|numbers|values)", "")),
    (Distinct, Anywhere, Phrase::new("", "<name> 개의 서로 ?다른|모두 (?:서로 )?다(?:른 수|르다)")),
    (Permutation, Anywhere, Phrase::new(r"\bpermutations?\b|exactly once", "순열|한 ?번씩 (?:등장|나타|주어)")),
    (Increasing, Input, Phrase::new(r"(?:^|[^-])\b(?:increasing|ascending)\b", "증가하는 순|오름차순")),
    (Sorted, Input, Phrase::new(r"\bnon-?(?:decreasing|descending)\b|\bsorted\b|chronological", "비내림차순|정렬되어|감소하지 않|시간 ?순")),
    (Decreasing, Input, Phrase::new(r"\bnon-?(?:increasing|ascending)\b|(?:^|[^-])\b(?:decreasing|descending)\b", "내림차순|감소하는 순")),
    (Prime, Input, Phrase::new(r"(?:\b(?:is|are|be|a|distinct)|<name>) primes?\b|\bprime (?:numbers?|integers?|modul)", "소수이다|소수 <name>|<name> [은는] 소수")),
    (Odd, Input, Phrase::new(r"\b(?:is|are|be|an|always) odd\b|\bodd (?:integer|number|positive)|odd-length", "홀수")),
    (Even, Input, Phrase::new(r"\b(?:is|are|be|an|always) even\b|\beven (?:integer|number|positive)|even-length", "짝수")),
    (Ordered, Anywhere, Phrase::new(r"\b(?:start|first|left|begin)[a-z]* .*\bis (?:always )?(?:strictly )?(?:less|smaller|earlier) than the\b", "[가-힣]보다 (?:항상 )?(?:크다|작다|크거나 같다|작거나 같다)")),
    (Interval, Anywhere, Phrase::new("", "<name> (?:번째|번).*부터 <name> (?:번째|번).*까지")),
    (Rooted, Input, Phrase::new(r"\b(?:parent|child|boss|superior)\b", "부모|자식")),
    (Corners, Anywhere, Phrase::new(r"\b(?:top|upper)[- ]left\b.*\b(?:always|guaranteed|is (?:empty|free))", "(?:왼쪽|윗줄).*(?:항상|아니다)|시작.*항상|항상 (?:뚫|비어|빈)")),
    (Corners, Input, Phrase::new(r"\b(?:cells?|squares?) <formula>(?: and <formula>)? (?:is|are) (?:empty|free|safe)", "")),
    (Tree, Input, Phrase::new(r"\b(?:are|form) trees\b|\bexactly one (?:simple )?(?:path|route|way (?:\S+ ){0,3}(?:between|from|get|go|reach|travel|move))\b", "")),
    (Connected, Input, Phrase::new(r"\b(?:any|every|each) (?:two|pair)\b.*\b(?:are|is) connected\b|\breachable from (?:any|every|each)", "")),
    (NotAllLeast, Input, Phrase::new(r"\b(?:guaranteed?|assume)\b.* at least one \S+ (?:has|is|contains)|\bnot all (?:\S+ ){1,3}zero", "하나 이상 (?:있|존재)")),
    (Coprime, Input, Phrase::new(r"\bco-?prime\b|relatively prime", "서로소")),
    (NoLeadingZero, Input, Phrase::new(r"leading (?:zero|<number>|<literal>)|not (?:start|begin) with", "<number> 으로 시작하(?:지|는 .*(?:없|않))")),
    (Brackets, Input, Phrase::new(r"\b(?:regular|balanced|correct|valid) (?:bracket|parenthes)|\bproperly matched", "올바른 괄호")),
    (Symmetric, Input, Phrase::new(r"\bsymmetric", "대칭")),
    (Diagonal, Input, Phrase::new(r"\bdiagonal\b|th character of (?:<name>|the <name> - th \S+) (?:is|equals)", "대각선|<name> 번째 줄의 <name> 번째 \\S+ 항상")),
    (Tree, Anywhere, Phrase::new(r"\btree\b", "트리")),
    (Connected, Input, Phrase::new(r"\b(?:is|are|be|and|a|simple|undirected) connected(?: [,.(]| graph| and| simple| undirected|$)", "연결 ?그래프|연결되어 있[다음] ?\\.?$")),
    (Connected, Anywhere, Phrase::new(
        r"\bconnected (?:\S+ ){0,3}graph|\b(?:possible to|can|able to) (?:\S+ ){0,2}(?:travel|get|reach|go|move|walk)\b.*\b(?:any|every|each|all) (?:other|pair|two|\S+ (?:from|to) (?:any|every|(?:\S+ )?<number>))|\b(?:there (?:is|exists)|always) (?:\S+ ){0,3}(?:route|path|way) between (?:any|every|each|all)",
        "(?:임의의|모든|어떤) .*(?:경로가 (?:항상 )?존재|(?:이동|도달)[할이] (?:수 있|가능))")),
    (NoLoops, Anywhere, Phrase::new(r"\bsimple (?:\S+ ){0,3}graph|graph (?:\S+ ){0,4}is (?:\S+ and )?simple", "단순 ?그래프")),
    (NoRepeatedEdges, Anywhere, Phrase::new(r"\bsimple (?:\S+ ){0,3}graph|graph (?:\S+ ){0,4}is (?:\S+ and )?simple", "단순 ?그래프")),
    (NoLoops, Anywhere, Phrase::new(
        r"\b(?:no|not|without|nor|neither)\b.*\b(?:(?:self-?)?loops?|(?:to|with) itself|himself|themselves)\b|(?:between|connects?|joins?|of) two (?:different|distinct)",
        "자기 ?자신.*(?:없|않)|서로 다른 두|(?:두 |[과와] )(?:\\S+ ){1,2}같은 (?:경우|도로|간선)[는가은] 없")),
    (NoRepeatedEdges, Anywhere, Phrase::new(
        r"\b(?:no|not|without|nor|neither)\b.*\b(?:multi-?edges?|(?:multiple|parallel|duplicated?|repeated|double) (?:edges|roads))|(?:at most|no more than|not more than) (?:one|<number>) (?:\S+ ){1,3}(?:between|connect|from)|\b(?:each|any|every) (?:pair|two)\b.*\b(?:at most|no more than) (?:one|once)",
        "최대 ?(?:한|<number>) ?개.*(?:간선|도로|길)|(?:간선|도로|길)[은는이가] .*(?:최대 ?(?:한|<number>) ?개|하나만|하나뿐|중복되지|여러 번 주어지지)|같은 (?:간선|도로|관계).*(?:않|없|한 ?번만)")),
    (NoRepeatedEdges, Input, Phrase::new(
        r"\bno (?:\S+ )?(?:two|pair|edge|road)\b.*\b(?:same|more than (?:once|one)|twice)|\b(?:each|every|any) (?:\S+ )?(?:pair|edge|road)\b.*\b(?:exactly|at most|only) once|\b(?:edges|roads|pairs) are (?:\S+ )?(?:distinct|different|unique)",
        "중복.*(?:않|없)")),
    (Directed, Anywhere, Phrase::new(r"\b(?:directed|one-way|unidirectional|oriented)\b", "단방향|방향 ?그래프|일방 ?통행")),
    (Directed, Input, Phrase::new(r"\bfrom (?:\S+ ){0,2}<name> to (?:\S+ ){0,2}<name>", "<name> .*에서 <name> .*로 (?:가는|이동)")),
    (Undirected, Anywhere, Phrase::new(r"\b(?:undirected|two-way|bi-?directional|both directions|non-?directed)\b", "양방향|무방향|방향성?[이은] ?없")),
    (Polygon, Anywhere, Phrase::new(r"\bpolygon\b", "다각형")),
    (Convex, Anywhere, Phrase::new(r"(?:^|[^-])\bconvex (?:\S+ )?polygon|polygon is (?:\S+ )?convex", "볼록 ?다각형")),
    (Oriented, Input, Phrase::new(r"clockwise", "시계 ?방향")),
    (NoLeadingZero, Input, Phrase::new(r"first digit\b.*(?:not|non-?zero|\bbe <number>)", "")),
    (Acyclic, Anywhere, Phrase::new(
        r"\bacyclic\b|\bdag\b|\b(?:no|not contain|not have|without)(?: any)?(?: directed)? cycles?\b|\bis a forest\b",
        "사이클[이은] (?:없|존재하지)")),
    (Route, Input, Phrase::new(
        r"\b(?:possible to|can|there is|exists?|always)\b.*\b(?:get|reach|route|path|way|travel)\b.*<number> (?:to|and) (?:\S+ ){0,2}<name>",
        "항상 .*(?:도착|도달|이동)할 수")),
    (Route, Input, Phrase::new(r"<name> (?:is|can be) reach(?:able|ed) from|\b(?:way|possible) to (?:get to|reach) (?:\S+ ){0,2}<name> from (?:\S+ ){0,2}<number>", "")),
];

/// What comes after these words is not promised.
pub(super) static DENIAL: Phrase = Phrase::new(
    r"\b(?:not necessarily|may|might|can be|can contain|can have|could|need not|not guaranteed|not have to|possibly|if)\b",
    "수도 있|수 있다|않을 수",
);

pub(super) fn promises(sentence: &Sentence) -> Vec<Says> {
    let is_about_input = sentence.section != Section::Legend;
    let mut claims = Vec::new();
    for (promise, place, phrase) in &PHRASES {
        if *place == Input && !is_about_input && !super::topics::is_a_guarantee(sentence) {
            continue;
        }
        for found in phrase.matches(sentence, &sentence.text).iter().take(1) {
            let is_possibility = matches!(promise, Connected | Route) || sentence.text.contains("may assume");
            let end = if sentence.is_korean { sentence.text.len() } else { span(found).end };
            if DENIAL.is_in_part(sentence, &sentence.text[..end]) && !is_possibility {
                continue;
            }
            let tuple = sentence.pieces.iter().find_map(|piece| match piece {
                Piece::Term(tuple @ Term::Call(Function::Tuple, _))
                    if *promise == Distinct && tuple.leaves().len() > 1 =>
                {
                    Some(tuple)
                }
                _ => None,
            });
            if let Some(tuple) = tuple {
                claims.push(Says::Promise(DistinctPairs, tuple.leaves().into_iter().cloned().collect()));
                continue;
            }
            if matches!(promise, Distinct | DistinctPairs) && found[0].contains("number of") {
                continue;
            }
            let after = &sentence.text[span(found).start..];
            let names = Some(first_names(sentence, after)).filter(|names| !names.is_empty());
            let names = names.unwrap_or_else(|| last_names(sentence, &sentence.text[..span(found).end]));
            // "Two integers t and p: the number of tests and a prime modulus."
            let names =
                if *promise == Prime && after.contains("modul") { sentence.names_in(&sentence.text) } else { names };
            claims.push(Says::Promise(*promise, names));
        }
    }
    claims
}

/// The names that a phrase stands before, as in "distinct integers a and b".
fn first_names(sentence: &Sentence, from_phrase: &str) -> Vec<Symbol> {
    static NAMES: Phrase = Phrase::new(
        r"^(?:\S+ ){1,3}?(?:integers?|numbers?|values?|strings?|permutations?|primes?|points|pairs) (?:: )?(?<names><name>(?: (?:,|and) <name>)*)(?<after>.*)",
        r"^(?:\S+ ){1,3}?(?<names><name>(?: (?:,|과|와) <name>)*)(?<after>.*)",
    );
    let found = NAMES.matches(sentence, from_phrase);
    let found = found.first().filter(|found| !COUNTED.is_in_part(sentence, &found["after"]));
    found.map(|found| sentence.names_in(&found["names"])).unwrap_or_default()
}

/// How often a character occurs, as in "there is exactly one `S`".
pub(super) fn occurrences(sentence: &Sentence) -> Vec<Says> {
    static AMOUNT: Phrase = Phrase::new(
        r"\b(?<how>at least|at most|exactly|precisely|only|just) (?:once|(?<count><term>))|\bunique\b|\bcontains one\b|(?<some>\bcontains (?:all|each|both) of|\bis in the string)",
        "(?<some>(?:하나|한 ?개) 이상|적어도 (?:하나|한))|(?:하나|한 ?개|한 ?번|한 곳)[만씩이가]|(?:정확히|항상|<literal> [은는]) (?<count><number>|한|두|세) ?개|항상 하나",
    );
    static LENGTH: Phrase = Phrase::new(r"\blengths? (?:\S+ ){0,3}$", "");
    let mut amounts = AMOUNT.matches(sentence, &sentence.text);
    amounts.retain(|found| {
        let (before, after) = (&sentence.text[..span(found).start], &sentence.text[span(found).end..]);
        let is_of_layout = !sentence.is_korean && !found[0].ends_with("one") && COUNTED.is_in_part(sentence, after);
        !is_of_layout && !LENGTH.is_in_part(sentence, before)
    });
    let letters = sentence.pieces.iter().zip(sentence.spans()).filter_map(|(piece, place)| match piece {
        Piece::Literal(text) => Some((text.parse().ok()?, place)),
        _ => None,
    });
    let letters: Vec<(char, _)> = letters.collect();
    // In "one `S` and at least one `G`", each has its own count.
    let leads = |found: &Captures| {
        !sentence.is_korean && !found[0].ends_with("once") && letters.iter().any(|(_, at)| at.start > span(found).start)
    };
    let occurs = |(letter, place): &(char, std::ops::Range<usize>)| {
        let before = amounts.iter().rfind(|found| span(found).end <= place.start);
        let after = amounts.iter().find(|found| span(found).end > place.start && !leads(found));
        let found = before.filter(|found| leads(found)).or(after).or(before)?;
        let op = if found.name("some").is_some() {
            Op::Ge
        } else {
            found.name("how").map_or(Op::Eq, |how| quantity(how.as_str()))
        };
        let count = found.name("count").and_then(|count| sentence.term_in(count.as_str()));
        Some(Says::Occurs(*letter, op, count.unwrap_or(Term::Int(1))))
    };
    letters.iter().filter_map(occurs).collect()
}
