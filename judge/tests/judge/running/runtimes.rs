//! The limits as each language's runtime meets them.

use super::user::{User, can_contain};
use crate::support::needs;

/// A program that reads what to do, and the report that each of its failures must get.
///
/// Given a depth it recurses; given `heap` it fills 400 MiB; given `garbage` it makes more than that
/// and keeps little; given `thread` it answers from another thread; given `throw` it fails.
fn meets_the_limits(name: &str, source: &str, exception: &str) -> User {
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
    user
}

/// The same, and given `spin` it never ends, given `flood` it prints for ever, and given `peek` it reads the answer.
fn gets_every_verdict(name: &str, source: &str, exception: &str) {
    let user = meets_the_limits(name, source, exception);
    let peek = format!("peek {}", user.path("1.ans").display());
    for (input, flags, verdict) in
        [("spin", "--time-limit 200ms", "TLE"), ("flood", "--output-limit 64k --time-limit 30s", "OLE")]
    {
        user.write("1.in", input);
        user.gets(verdict, &format!("{name} {flags}"));
    }
    if can_contain() {
        user.write("1.in", peek);
        user.gets("RE", &format!("{name} --time-limit 30s")).says("--no-sandbox");
    }
    user.write("1.in", "1");
    user.write("1.ans", "4");
    user.gets("WA", &format!("{name} --time-limit 30s"));
    user.write(name, format!("{source}\n)"));
    user.gets("CE", name).says(name);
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
fn go() {
    needs!("go");
    let source = r#"package main
        import ("fmt"; "os"; "strconv")
        func descend(depth int) int { if depth == 0 { return 0 }; return descend(depth-1) + 1 }
        func main() {
            var what, path string
            fmt.Scan(&what, &path)
            kept, done := make([][]byte, 400), make(chan bool)
            for n := 0; (what == "heap" || what == "garbage") && n < 400; n++ {
                block := make([]byte, 1<<20)
                for at := range block { block[at] = 1 }
                if what == "heap" { kept[n] = block } else { kept[n%8] = block }
            }
            for what == "spin" {}
            for what == "flood" { fmt.Println(what) }
            if what == "throw" { kept[len(what)*100] = nil }
            if _, err := os.ReadFile(path); what == "peek" && err != nil { panic(err) }
            depth, _ := strconv.Atoi(what)
            go func() { fmt.Println(descend(depth) - depth + 3 + len(kept[399])*0); done <- true }()
            <-done
        }"#;
    gets_every_verdict("main.go", source, "exited with code 2: panic: runtime error: index out of range");
}

#[test]
fn kotlin() {
    needs!("kotlinc");
    let source = r#"fun descend(depth: Int): Int = if (depth == 0) 0 else descend(depth - 1) + 1
        fun main() {
            val words = readLine()!!.split(" ")
            val kept = arrayOfNulls<ByteArray>(if (words[0] == "heap") 6400 else 300)
            when (words[0]) {
                "heap", "garbage" -> for (n in 0 until 6400) kept[n % kept.size] = ByteArray(1 shl 16)
                "thread" -> return Thread { println(3) }.start()
                "throw" -> kept[-1] = null
                "spin" -> while (true) {}
                "flood" -> while (true) println(words)
                "peek" -> java.nio.file.Files.readAllBytes(java.nio.file.Paths.get(words[1]))
                else -> descend(words[0].toInt())
            }
            println(3)
        }"#;
    gets_every_verdict("풀이-1.kt", source, "ArrayIndexOutOfBoundsException");
}

#[test]
fn csharp() {
    if which::which("dotnet").is_err() {
        needs!("mcs");
    }
    let source = r#"using System; using System.Linq;
        class Program {
            static int Descend(int depth) { return depth == 0 ? 0 : Descend(depth - 1) + 1; }
            static void Main() {
                var words = Console.ReadLine().Split();
                var kept = new byte[words[0] == "heap" ? 6400 : 300][];
                switch (words[0]) {
                    case "heap": case "garbage":
                        for (int n = 0; n < 6400; n++) {
                            var block = kept[n % kept.Length] = new byte[1 << 16];
                            for (int at = 0; at < block.Length; at += 512) block[at] = 1;
                        }
                        break;
                    case "thread": new System.Threading.Thread(() => Console.WriteLine(3)).Start(); return;
                    case "throw": kept[999] = null; break;
                    case "spin": while (true) {}
                    case "flood": while (true) Console.WriteLine(words[0]);
                    case "peek": System.IO.File.ReadAllText(words[1]); break;
                    default: Descend(int.Parse(words[0])); break;
                }
                Console.WriteLine(new System.Numerics.BigInteger(words.Take(1).Count() + 2));
            }
        }"#;
    gets_every_verdict("main.cs", source, "IndexOutOfRangeException");
}

#[test]
fn pypy() {
    needs!("pypy3");
    let source = r#"import sys, threading
sys.setrecursionlimit(30_000_000)
def descend(depth): return depth and descend(depth - 1) + 1
what, *path = input().split()
if what == 'heap': kept = [b'x' * 2**20 + what.encode() for _ in range(400)]
if what == 'garbage': sum(len(bytearray(2**20)) for _ in range(400))
if what == 'throw': {}[7]
if what == 'peek': __import__('pathlib').Path(path[0]).read_text()
while what == 'spin': pass
while what == 'flood': print(what)
if what.isdigit(): descend(int(what) // 10)
threading.Thread(target=print, args=[3]).start()
"#;
    gets_every_verdict("main.pypy", source, "KeyError: 7");
}

#[test]
fn a_py_file_stays_with_the_usual_interpreter_unless_pypy_is_asked_for() {
    needs!("python3", "pypy3");
    let user = User::new();
    user.write("main.py", "import sys\nprint(3 if sys.implementation.name == 'pypy' else sys.executable)");
    user.gets("WA", "main.py");
    user.gets("AC", "main.py --language pypy");
    user.judge("test main.py --language pyp").exits(2).says("Did you mean `pypy`?");
    user.write("judge.toml", "[languages.pypy]\nextensions = ['py']");
    user.gets("AC", "main.py");
}

#[test]
fn pythons_own_recursion_limit_earns_a_hint() {
    needs!("python3");
    let user = User::new();
    user.write("main.py", "def descend(): descend()\ndescend()\n");
    user.gets("RE", "main.py").says("RecursionError").says("sys.setrecursionlimit");
}
