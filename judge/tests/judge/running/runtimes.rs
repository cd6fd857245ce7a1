//! The limits as each language's runtime meets them.

use super::user::User;
use crate::support::needs;

/// A program that reads what to do, and the report that each of its failures must get.
///
/// Given a depth it recurses; given `heap` it fills 400 MiB; given `garbage` it makes more than that
/// and keeps little; given `thread` it answers from another thread; given `throw` it fails.
fn meets_the_limits(name: &str, source: &str, exception: &str) {
    let user = User::new();
    user.write(name, source);
    let judged = |input: &str, verdict: &str, memory: &str| {
        user.write("1.in", input);
        user.gets(verdict, &format!("{name} --time-limit 30s --memory-limit {memory}"))
    };
    judged("1000000", "AC", "256MiB");
    judged("20000000", "MLE", "96MiB");
    judged("heap", "MLE", "96MiB");
    judged("garbage", "AC", "128MiB");
    judged("thread", "AC", "96MiB");
    judged("throw", "RE", "96MiB").says(exception).never_says("--no-sandbox");
}

#[test]
fn cpp() {
    needs!("g++");
    let source = r#"#include <bits/stdc++.h>
        using namespace std;
        int descend(int depth) { volatile int one = 1; return depth ? descend(depth - 1) + one : 0; }
        int main() {
            string what;
            cin >> what;
            deque<vector<char>> kept;
            for (int n = 0; (what == "heap" || what == "garbage") && n < 400; n++) {
                kept.emplace_back(1 << 20, 1);
                if (what == "garbage" && n > 8) kept.pop_front();
            }
            if (isdigit(what[0]) && descend(stoi(what)) != stoi(what)) return 1;
            if (what == "throw") kept.at(7);
            auto answer = [] { cout << 3 << endl; };
            what == "thread" ? thread(answer).join() : answer();
        }"#;
    meets_the_limits("main.cpp", source, "std::out_of_range");
}

#[test]
fn rust() {
    needs!("rustc");
    let source = r#"use std::hint::black_box;
        fn descend(depth: u32) -> u32 { if depth == 0 { 0 } else { black_box(descend(depth - 1)) + 1 } }
        fn main() {
            let what = std::io::read_to_string(std::io::stdin()).unwrap();
            let block = |_| black_box(vec![1u8; 1 << 20]);
            match what.trim() {
                "heap" => drop(black_box((0..400).map(block).collect::<Vec<_>>())),
                "garbage" => (0..400).map(block).for_each(drop),
                "thread" => return std::thread::spawn(|| println!("3")).join().unwrap(),
                "throw" => drop(block(0).remove(1 << 21)),
                depth => assert_eq!(descend(depth.parse().unwrap()).to_string(), depth),
            }
            println!("3");
        }"#;
    meets_the_limits("main.rs", source, "panicked at");
}

#[test]
fn java() {
    needs!("javac");
    let source = r#"public class Main {
        static int descend(int depth) { return depth == 0 ? 0 : descend(depth - 1) + 1; }
        public static void main(String[] args) throws Exception {
            String what = new java.util.Scanner(System.in).next();
            byte[][] kept = new byte[what.equals("heap") ? 6400 : 300][];
            switch (what) {
                case "heap": case "garbage":
                    for (int n = 0; n < 6400; n++) kept[n % kept.length] = new byte[1 << 16];
                    break;
                case "thread": new Thread(() -> System.out.println(3)).start(); return;
                case "throw": kept[-1] = null;
                default: descend(Integer.parseInt(what));
            }
            System.out.println(3);
        }
    }"#;
    meets_the_limits("Main.java", source, "ArrayIndexOutOfBoundsException");
}

#[test]
fn python() {
    needs!("python3");
    let source = r#"import sys, threading
sys.setrecursionlimit(30_000_000)
def descend(depth): return depth and descend(depth - 1) + 1
what = open('/dev/stdin').read().strip()
if what == 'heap': kept = [b'x' * 2**20 + what.encode() for _ in range(400)]
if what == 'garbage': sum(len(bytearray(2**20)) for _ in range(400))
if what == 'throw': {}[7]
if what.isdigit(): descend(int(what) if sys.version_info >= (3, 11) else int(what) // 10)
if what == 'thread': threading.Thread(target=print, args=[3]).start()
else: print(3, file=open('/dev/stdout', 'w'), flush=True)
"#;
    meets_the_limits("main.py", source, "KeyError: 7");
}

#[test]
fn javascript() {
    needs!("node");
    let source = r#"const fs = require('fs'), what = fs.readFileSync('/dev/stdin', 'utf8').trim();
        const descend = depth => depth && descend(depth - 1) + 1, kept = [];
        for (let n = 0; (what == 'heap' || what == 'garbage') && n < 6400; n++)
            kept[what == 'heap' ? n : n % 300] = new Array(1 << 13).fill(0.5);
        if (what == 'throw') kept[7].length;
        if (+what) descend(+what);
        if (what == 'thread') new (require('worker_threads').Worker)('console.log(3)', { eval: true });
        else fs.writeFileSync('/dev/stdout', '3\n');"#;
    meets_the_limits("main.js", source, "TypeError");
}

#[test]
fn pythons_own_recursion_limit_earns_a_hint() {
    needs!("python3");
    let user = User::new();
    user.write("main.py", "def descend(): descend()\ndescend()\n");
    user.gets("RE", "main.py").says("RecursionError").says("sys.setrecursionlimit");
}
