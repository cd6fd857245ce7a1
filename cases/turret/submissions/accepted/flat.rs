// Works on one flat array, and adds up each turn's changes before it applies them.
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, m, k) = (numbers[0], numbers[1], numbers[2]);
    let mut power = numbers[3..].to_vec();
    let mut last = vec![0; power.len()];
    let shift = |i: usize, dr: i32, dc: i32| {
        ((i as i32 / m + dr + n) % n * m + (i as i32 % m + dc + m) % m) as usize
    };

    for turn in 1..=k {
        let mut alive: Vec<usize> = (0..power.len()).filter(|&i| power[i] > 0).collect();
        if alive.len() < 2 {
            break;
        }
        alive.sort_by_key(|&i| {
            let (r, c) = (i as i32 / m, i as i32 % m);
            (-power[i], last[i], r + c, c)
        });
        let (target, attacker) = (alive[0], alive[alive.len() - 1]);
        last[attacker] = turn;
        let strength = power[attacker] + n + m;

        let mut parent = vec![None; power.len()];
        let mut reached = vec![attacker];
        let mut done = 0;
        while done < reached.len() {
            for &(dr, dc) in &[(0, 1), (1, 0), (0, -1), (-1, 0)] {
                let next = shift(reached[done], dr, dc);
                if power[next] > 0 && next != attacker && parent[next].is_none() {
                    parent[next] = Some(reached[done]);
                    reached.push(next);
                }
            }
            done += 1;
        }

        let mut change = vec![1; power.len()];
        if parent[target].is_some() {
            let mut at = target;
            while let Some(previous) = parent[at] {
                change[previous] = -(strength / 2);
                at = previous;
            }
        } else {
            for i in 0..9 {
                change[shift(target, i / 3 - 1, i % 3 - 1)] = -(strength / 2);
            }
        }
        change[target] = -strength;
        change[attacker] = n + m;
        for i in alive {
            power[i] += change[i];
        }
    }
    println!("{}", power.iter().max().unwrap());
}
