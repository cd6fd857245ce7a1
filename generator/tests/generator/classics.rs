//! Classic problems, each with a one-line description and a typical bug. The bug must be found,
//! and shrunk to nearly the fewest tokens that can show it.

use gavel_generator::{Scale, shrink_text};

use crate::{case, growing, numbers, probe, rows, shrunk, spec};

const SEEDS: u64 = 4;

/// `solve` takes an input and whether to make the mistake. `least` is a smallest counterexample.
fn check<T: PartialEq>(description: &str, least: &str, solve: impl Fn(&str, bool) -> T) {
    let spec = spec(description);
    let fails = |text: &str| solve(text, false) != solve(text, true);
    let tokens = |text: &str| text.split_whitespace().count();
    assert!(fails(spec.read(least).unwrap().text()), "{least} is no counterexample");
    for seed in 0..SEEDS {
        // The slow solutions here skip the large cases, as the judge lets a brute force do.
        let indices = (0..10_000_u64).filter(|&index| Scale::of(index) == Scale::Small);
        let found = indices
            .map(|index| case(&spec, &growing(), seed, index))
            .find(|input| fails(input.text()))
            .expect("the bug is found");
        let (smallest, probes) = shrunk(&spec, &found, fails);
        let blind = shrink_text(found.text(), &mut |text| probe(spec.validate(text).is_ok() && fails(text)));
        assert!(fails(&smallest) && fails(&blind));
        assert!(tokens(&smallest) <= tokens(least) + 3, "seed {seed} stops at\n{smallest}");
        assert!(tokens(&blind) <= 3 * tokens(least), "seed {seed} stops at\n{blind}without the description");
        assert!(probes <= 1_000, "seed {seed} takes {probes} probes");
    }
}

#[test]
fn maximum_subarray_that_may_be_empty() {
    check("N: 1..2e5; A[N]: -1e9..1e9", "1 -1", |text, bug| {
        let (mut best, mut ending_here) = (if bug { 0 } else { i64::MIN }, 0);
        for value in &numbers(text)[1..] {
            ending_here = value + ending_here.max(0);
            best = best.max(ending_here);
        }
        best
    });
}

#[test]
fn knapsack_filled_greedily() {
    check("N: 1..100, W: 1..1e4; repeat N { w: 1..W, v: 1..1e9 }", "2 2  1 1  2 2", |text, bug| {
        let mut items = rows(text);
        let mut room = items.remove(0)[1];
        if bug {
            items.sort_by(|a, b| (b[1] * a[0]).cmp(&(a[1] * b[0])));
            let fits = |item: &&Vec<i64>| (item[0] <= room).then(|| room -= item[0]).is_some();
            return items.iter().filter(fits).map(|item| item[1]).sum();
        }
        let mut best = vec![0; room as usize + 1];
        for item in items {
            for load in (item[0] as usize..best.len()).rev() {
                best[load] = best[load].max(best[load - item[0] as usize] + item[1]);
            }
        }
        best[room as usize]
    });
}

#[test]
fn shortest_path_settled_when_first_seen() {
    let description = "N: 2..1e5, M: N-1..2e5; graph N, M simple connected { u, v, w: 1..1e9 }";
    check(description, "3 3  1 2 1  2 3 1  1 3 3", |text, bug| {
        let lines = rows(text);
        let last = lines[0][0] as usize;
        let mut distance = vec![None; last + 1];
        let mut queue = std::collections::BTreeSet::from([(0, 1)]);
        distance[1] = Some(0);
        while let Some((far, at)) = queue.pop_first() {
            for edge in lines[1..].iter().filter(|edge| edge[..2].contains(&at)) {
                let next = edge[0] + edge[1] - at;
                if distance[next as usize].is_none_or(|known| !bug && far + edge[2] < known) {
                    distance[next as usize] = Some(far + edge[2]);
                    queue.insert((far + edge[2], next));
                }
            }
        }
        distance[last]
    });
}

#[test]
fn tree_diameter_measured_through_the_root() {
    fn height(edges: &[Vec<i64>], at: i64, parent: i64) -> Vec<i64> {
        let children = edges.iter().filter(|edge| edge.contains(&at)).map(|edge| edge[0] + edge[1] - at);
        let heights = children.filter(|&child| child != parent).map(|child| 1 + height(edges, child, at)[0]);
        let mut heights: Vec<_> = heights.chain([0, 0]).collect();
        heights.sort_by(|a, b| b.cmp(a));
        heights
    }
    check("N: 1..2e5; tree N { u, v }", "6  1 2  2 3  3 4  2 5  5 6", |text, bug| {
        let lines = rows(text);
        let roots = 1..=if bug { 1 } else { lines[0][0] };
        roots.map(|root| height(&lines[1..], root, 0)[..2].iter().sum::<i64>()).max()
    });
}

#[test]
fn range_sums_with_a_stale_element() {
    let description =
        r#"N: 1..2e5, Q: 1..2e5; A[N]: 0..1e9; repeat Q { oneof { "1", x: 1..N, v: 0..1e9 | "2", l: 1..N, r: l..N } }"#;
    // The bug keeps the first value of each element, and so miscounts a second update.
    check(description, "1 3  0  1 1 1  1 1 0  2 1 1", |text, bug| {
        let lines = rows(text);
        let (mut values, mut sums) = (lines[1].clone(), Vec::new());
        for query in &lines[2..] {
            let at = query[1] as usize - 1;
            match query[0] {
                1 if bug => values[at] += query[2] - lines[1][at],
                1 => values[at] = query[2],
                _ => sums.push(values[at..query[2] as usize].iter().sum::<i64>()),
            }
        }
        sums
    });
}

#[test]
fn substring_search_that_restarts_without_backing_up() {
    check(r#"S[1..1e5]: "a-z"; P[1..1e5]: "a-z""#, "aaab aab", |text, bug| {
        let (haystack, needle) = text.trim().split_once('\n').unwrap();
        let (needle, mut matched) = (needle.as_bytes(), 0);
        let mut advance = |letter: u8| {
            matched = if letter == needle[matched] { matched + 1 } else { usize::from(letter == needle[0]) };
            matched == needle.len()
        };
        if bug {
            haystack.bytes().any(&mut advance)
        } else {
            haystack.as_bytes().windows(needle.len()).any(|window| window == needle)
        }
    });
}

#[test]
fn state_left_over_between_tests() {
    check("T: 1..1e4; repeat T { N: 1..2e5; A[N]: 1..N }; require sum(N) <= 2e5", "2  1 1  1 1", |text, bug| {
        let mut seen = std::collections::HashSet::new();
        let count_new = |values: &Vec<i64>| {
            seen.retain(|_| bug);
            values.iter().filter(|&&value| seen.insert(value)).count()
        };
        rows(text)[2..].iter().step_by(2).map(count_new).collect::<Vec<_>>()
    });
}

#[test]
fn sum_in_32_bits() {
    check("N: 1..2e5; A[N]: 1..1e9", "3 1000000000 1000000000 147483648", |text, bug| {
        let sum: i64 = numbers(text)[1..].iter().sum();
        if bug { (sum as i32).into() } else { sum }
    });
}

#[test]
fn increasing_subsequence_that_allows_ties() {
    check("N: 1..1e5; A[N]: 1..1e9", "2 1 1", |text, bug| {
        let mut tails = Vec::new();
        for &value in &numbers(text)[1..] {
            match tails.partition_point(|&tail| tail < value || bug && tail == value) {
                at if at == tails.len() => tails.push(value),
                at => tails[at] = value,
            }
        }
        tails.len()
    });
}

#[test]
fn coins_paid_greedily() {
    check("N: 1..100, X: 1..1e4; C[N]: 1..1e4 distinct sorted", "2 4  2 3", |text, bug| {
        let lines = rows(text);
        let (amount, coins) = (lines[0][1], &lines[1]);
        if bug {
            let (left, used) =
                coins.iter().rev().fold((amount, 0), |(left, used), coin| (left % coin, used + left / coin));
            return (left == 0).then_some(used);
        }
        let mut fewest = vec![Some(0)];
        for sum in 1..=amount {
            fewest.push(
                coins
                    .iter()
                    .filter(|&&coin| coin <= sum)
                    .filter_map(|coin| fewest[(sum - coin) as usize])
                    .min()
                    .map(|used| used + 1),
            );
        }
        fewest[amount as usize]
    });
}

#[test]
fn maze_walked_only_right_and_down() {
    check(r#"H: 1..1000, W: 1..1000; G[H][W]: ".#""#, "2 5  .#...  ...#.", |text, bug| {
        let maze: Vec<_> = text.lines().skip(1).map(str::as_bytes).collect();
        let (mut seen, mut stack) = (std::collections::HashSet::new(), vec![(0_usize, 0_usize)]);
        while let Some((row, column)) = stack.pop() {
            if maze.get(row).and_then(|line| line.get(column)) == Some(&b'.') && seen.insert((row, column)) {
                stack.extend([(row + 1, column), (row, column + 1)]);
                stack.extend(
                    [(row.wrapping_sub(1), column), (row, column.wrapping_sub(1))].into_iter().filter(|_| !bug),
                );
            }
        }
        seen.contains(&(maze.len() - 1, maze[0].len() - 1))
    });
}
