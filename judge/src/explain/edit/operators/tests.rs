use crate::explain::edit::languages::{C, CPP, JAVA, PYTHON};
use crate::explain::edit::{Edit, Hints, Symptom, Syntax, Tree, propose};

fn hints() -> Hints {
    Hints {
        expected: vec!["Yes".into()],
        printed: vec!["YES".into(), "7".into()],
        bounds: vec![1000],
        ..Hints::default()
    }
}

/// Each row is a slip as `before «wrong¦right» after`. The wrong source must be read in full, and have the right one
/// among its edits.
fn mends(syntax: &'static Syntax, frame: &str, rows: &[&str]) {
    mends_with(&hints(), syntax, frame, rows);
}

fn mends_with(hints: &Hints, syntax: &'static Syntax, frame: &str, rows: &[&str]) {
    let mut missed = Vec::new();
    for row in rows {
        let version = |side: usize| {
            let parts = row.split(['«', '»']).enumerate();
            let body: String = parts.map(|(at, part)| part.split('¦').nth(at % 2 * side).unwrap()).collect();
            frame.replace('@', &body)
        };
        let (wrong, right) = (version(0), version(1));
        let tree = Tree::parse(syntax, &wrong);
        if tree.unread_line().is_some() || !propose(&tree, hints).iter().any(|edit| edit.apply(&wrong) == right) {
            missed.push(row);
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn slips_in_python_are_undone() {
    let frame =
        "MOD = 998244353\nn, k = map(int, input().split())\na = list(map(int, input().split()))\ns = n + k\n@\n";
    mends(
        &PYTHON,
        frame,
        &[
            "print(n «<¦<=» k)",
            "print(n «/¦//» 2)",
            "print(«n¦k» * 2)",
            "print(a[«n¦n - 1»])",
            "print(«n + k¦(n + k) % MOD»)",
            "print(«n - k * 2¦(n - k) * 2»)",
            "print(«n // k¦(n + k - 1) // k»)",
            "print(«n - k¦max(0, n - k)»)",
            "print(«min¦max»(a))",
            "print(«a¦*a»)",
            "print(«f\"{a}\"¦*a»)",
            "print(\"«YES¦Yes»\")",
            "best = «10 ** 9¦10**18»",
            "«print(a)\n¦»print(n)",
            "«¦a.sort()\n»print(a[0])",
            "for i in «range(n)¦range(1, n + 1)»:\n    s += i",
            "for x in a:\n    s «=¦+=» x",
            "for x in a:\n    s = «x¦max(s, x)»",
            "for x in a:\n    if x > k:\n        print(x)«¦\n        break»",
            "for x in a:\n    if x > k« ¦ and s > 0 »: s += 1",
            "for x in a:\n«¦    s = 0\n»    for y in a:\n        s += y",
            "for x in a:\n    s += x\n«    ¦»print(s)",
            "if n > 1:\n    s = 1\n«if¦elif» k > 1:\n    s = 2",
            "if n «>¦>=» k: s = 1\nif s «>¦>=» k: s = 2",
            "print(n «>¦>=» k or s «<¦<=» k)",
            "print(«n¦abs(n)» < «k¦abs(k)»)",
            "s = «sum(a)¦sum(a) % MOD»",
            "print(a[«k¦n - 1»])",
            "t = \"«LURD¦RULD»\"",
            "t = \"«0¦»\"",
            "print(n, \"a«\u{3000}¦ »b\")",
            "for x in a:\n    if x > k:\n        n = max(n, s)\n    s += x\n«¦n = max(n, s)\n»print(n)",
            "print(«n or k or s or a¦(n or k) and (s or a)»)",
            "for x in a:\n«¦    if x == 0: continue\n»    s *= x",
            "while «s < n¦True»:\n    s += 1\n    if s > k: break",
        ],
    );
}

#[test]
fn slips_in_cpp_are_undone_in_macros_too() {
    let frame = "#include <bits/stdc++.h>\nusing namespace std;\nusing ll = long long;\n\
                 #define rep(i, n) for (int i = 0; i < (n); i++)\n@\n";
    mends(
        &CPP,
        frame,
        &[
            "int main() { int n, m; cin >> n >> m; rep(i, «n¦m») cout << i; }",
            "int main() { int n; cin >> n; rep(i, n) rep(j, n) cout << «i¦j»; }",
            "int main() { int n; cin >> n; vector<int> a(«n¦n + 1»); }",
            "int main() { «int¦ll» s = 0; rep(i, 9) s += i; }",
            "int main() { int n; cin >> n; cout << «n¦(ll)n» * n; }",
            "int main() { «int¦ll» n; scanf(\"%«d¦lld»\", &n); printf(\"%«d¦lld»\\n\", n); }",
            "int main() { int s«¦ = 0»; rep(i, 9) s += i; }",
            "int main() { int n; cin >> n; if (n «=¦==» 1) return 0; }",
            "int main() { int n; cin >> n; cout << («n & 1 == 0¦(n & 1) == 0»); }",
            "int main() { for (auto &[l, r] : v) cout << «l¦r»; }",
            "int s = 0;\nvoid solve() {\n«¦  s = 0;\n»  s++;\n}\nint main() { rep(t, 2) solve(); }",
            "int a[«100¦1005»];\nint main() { a[0] = 1; }",
            "#define N «100¦1005»\nint a[N];\nint main() { a[0] = 1; }",
            "#define INF «18¦1000000000000000000LL»\nint main() { ll best = INF; }",
            "#define TWICE(x) ((x) «+¦*» 2)\nint main() { return TWICE(1); }",
            "int main() {\n  vector<int> v;\n  rep(t, 2) {\n«¦    v.clear();\n»    v.push_back(t);\n  }\n}",
        ],
    );
}

#[test]
fn the_traps_of_the_library_are_undone() {
    mends(
        &CPP,
        "#include <bits/stdc++.h>\nusing namespace std;\nint main() { int n = 1; @ }\n",
        &[
            "vector<int> a(n); cout << accumulate(a.begin(), a.end(), «0¦0LL»);",
            "cout << «pow(2, n)¦(1LL << n)»;",
            "cout << «pow(n, 2)¦(long long)n * n»;",
            "cout << «pow(10, n)¦llroundl(powl(10, n))»;",
            "«priority_queue<int>¦priority_queue<int, vector<int>, greater<int>>» q; q.push(n);",
            "«queue<int>¦priority_queue<int, vector<int>, greater<int>>» q; n = q.«front¦top»();",
            "«multiset¦set»<int> s; s.insert(n);",
            "multiset<int> s; s.erase(«n¦s.find(n)»);",
            "map<int, int> m; if (!«m.count(n)¦m[n]») n++;",
            "priority_queue<P, vector<P>, greater<pair<«int¦long long», int>>> q; q.pop();",
        ],
    );
    mends(
        &CPP,
        "@\nint main() { P p; }",
        &["typedef pair<«int¦long long», int> P;", "struct P { «int¦long long» far; };"],
    );
}

#[test]
fn a_constant_near_the_size_from_which_it_fails_is_edited_first() {
    let source = "int a[3000], b[100005];\nint main() { int n = 7; a[n] = b[n] + 1; return a[0] < n; }\n";
    let first = |thresholds: Vec<i128>| {
        let hints = Hints { symptom: Symptom::WrongOutput, bounds: vec![200_000], thresholds, ..Hints::default() };
        propose(&Tree::parse(&C, source), &hints)[0].apply(source)
    };
    assert!(first(vec![100_005]).starts_with("int a[3000], b[200005];"));
    assert!(first(vec![3000]).starts_with("int a[200005], b[100005];"));
}

#[test]
fn an_edit_of_c_calls_only_what_the_source_includes() {
    let body = "int main() { int n = 1; return «n - 2¦@»; }";
    mends(&C, "#include <stdlib.h>\n@", &[&body.replace('@', "abs(n - 2)")]);
    mends(&C, "@", &[&body.replace('@', "n - 2 < 0 ? -(n - 2) : (n - 2)")]);
}

#[test]
fn slips_in_c_are_undone() {
    mends(
        &C,
        "int a[9], b[9];\nint main() {\n  int i, n = 0;\n  @\n}\n",
        &[
            "scanf(\"%d\", «¦&»n);",
            "for (i = 0; i < 9; i++)«;¦»\n    n += i;",
            "if (a[i] == a[n]«¦ && b[i] == b[n]») n++;",
            "if (2 * a[i] > a[n]«¦ && a[i] != a[n]») n++;",
            "if (a[i] >= 'A'«¦ && a[i] <= 'Z'») n++;",
            "if (i > n) n++; else «¦if (i < n) »n--;",
        ],
    );
}

#[test]
fn an_answer_that_is_never_printed_is_added() {
    let silent = Hints { expected: vec!["-1".into()], ..Hints::default() };
    let frame = "int main() {\n  int i, seen = 0;\n  @\n}\n";
    let rows = [
        "if (i) puts(\"1\");«¦\n  else puts(\"-1\");»",
        "if (i) puts(\"1\"); else puts(\"«¦-1»\");",
        "while (i--) if (i == 7) return puts(\"7\"), 0;«¦\n  puts(\"-1\");»",
        "while (i--) { puts(\"7\"); seen = 1; }«¦\n  if (seen == 0) puts(\"-1\");»",
    ];
    mends_with(&silent, &C, frame, &rows);
    mends_with(&silent, &PYTHON, "n = 1\n@\n", &["if n:\n    print(n)«¦\nelse:\n    print(\"-1\")»"]);
}

#[test]
fn slips_in_java_are_undone() {
    let frame = "import java.util.*;\nclass Main {\n  public static void main(String[] args) {\n    \
                 Scanner in = new Scanner(System.in);\n    @\n  }\n}\n";
    mends(
        &JAVA,
        frame,
        &[
            "«int¦long» n = in.«nextInt¦nextLong»();",
            "«int¦long»[] a = new «int¦long»[5];",
            "String s = in.next(); System.out.println(«s == \"a\"¦s.equals(\"a\")»);",
            "int n = in.nextInt(); System.out.«print¦println»(n);",
            "int n = in.nextInt(); for (int i = «0¦1»; i «<¦<=» n; i++) System.out.println(i);",
            "int n = in.nextInt(); System.out.println(«n - 2¦Math.abs(n - 2)»);",
        ],
    );
}

/// Where the first edit of each operator ranks among all, in one small program for each language.
#[test]
fn operators_keep_their_ranks() {
    let c = "int a[100];\nint main() {\n  int n, s, best = 1000000000;\n  scanf(\"%d\", &n);\n  \
             for (int i = 0; i < n; i++) {\n    if (a[i] > s) s = a[i] * 2;\n    else break;\n  }\n  printf(\"%d\\n\", s / 2);\n}\n";
    let java = "class Main {\n  public static void main(String[] x) {\n    int n = in.nextInt(), s = 0;\n    \
                int[] a = new int[n];\n    for (int i = 0; i < n; i++) {\n      if (a[i] > s) s += a[i] * i;\n    }\n    \
                System.out.println(s > 0 ? \"YES\" : \"NO\");\n  }\n}\n";
    let python = "n = int(input())\na = list(map(int, input().split()))\ns = 0\nfor i in range(n):\n    \
                  if a[i] > s:\n        s = min(a[i], n) - i\nprint(s, a)\n";
    let ranks = [(&C, c), (&JAVA, java), (&PYTHON, python)].map(|(syntax, source)| {
        let edits = propose(&Tree::parse(syntax, source), &Hints { symptom: Symptom::WrongOutput, ..hints() });
        let is_first = |(rank, edit): &(usize, &Edit)| edits[..*rank].iter().all(|own| own.operator != edit.operator);
        let rows =
            edits.iter().enumerate().filter(is_first).map(|(rank, edit)| format!("{:5} {}\n", rank + 1, edit.operator));
        format!("{syntax:?}, of {} edits\n{}", edits.len(), rows.collect::<String>())
    });
    insta::assert_snapshot!(ranks.join("\n"));
}

#[test]
fn a_template_that_is_never_called_is_left_alone() {
    let source =
        "int unused(int x) { return x + 1; }\nint used(int x) { return x + 2; }\nint main() { return used(3); }\n";
    let edits = propose(&Tree::parse(&C, source), &Hints::default());
    let is_edited = |line| edits.iter().any(|edit| edit.line == line && edit.apply(source).matches("long").count() < 3);
    assert_eq!([1, 2, 3].map(is_edited), [false, true, true]);
}

#[test]
fn new_lines_end_as_the_others_do() {
    let source = "s = 0\r\nfor x in [1]:\r\n    for y in [2]:\r\n        s += y\r\nprint(s)\r\n";
    for edit in propose(&Tree::parse(&PYTHON, source), &hints()) {
        let edited = edit.apply(source);
        assert_eq!(edited.matches('\n').count(), edited.matches("\r\n").count(), "{edited:?}");
        assert_eq!(edited.matches('\r').count(), edited.matches("\r\n").count(), "{edited:?}");
    }
}

const MACROS: &str = "#define f(i, n) for (int i = 0; i < n; i++)\n#define TESTS int t; cin >> t; while (t--)\n\
                      #define YES puts(\"YES\");\n#define NO { puts(\"NO\"); }\n#define rt return\n\
                      #define SHOW(x) cerr << #x << x;\n#define nl << '\\n';\n#define sp << ' ' <<\n";

#[test]
fn code_among_macros_that_are_syntax_is_read_and_edited() {
    let frame = format!("{MACROS}int main() {{\n    int n, k;\n    @\n}}\n");
    let rows = [
        "f(i, n) { if (i «>¦>=» k) k++; }",
        "f(i, «n¦k») f(j, i) k++;",
        "TESTS { k «-=¦+=» n; }",
        "if (n «>¦>=» k) YES else NO",
        "if (n) SHOW(k) else rt n «-¦+» k;",
        "if (n «>¦>=» k) cout << n sp k nl else cout << k nl",
        "if (n) f(i, n) k++; else k «-=¦+=» n;",
    ];
    for syntax in [&C, &CPP] {
        mends(syntax, &frame, &rows);
    }
}

#[test]
fn what_is_not_understood_is_known_by_its_line_unless_it_is_never_used() {
    let heads = [
        "each(x, v) { k++; }",
        "each(v) { k++; }",
        "each(x, v) k++;",
        "forever { k++; }",
        "if (k) k++; elif (v) { k--; }",
    ];
    for syntax in [&C, &CPP] {
        let unread = |code: &str, main: &str| {
            Tree::parse(syntax, &format!("void g() {{\n{code}\n}}\nint main() {{ {main} }}\n")).unread_line()
        };
        assert_eq!(heads.map(|code| unread(code, "g();")), [Some(2); 5], "{syntax:?}");
        assert_eq!(unread(heads[0], ""), None, "{syntax:?}");
    }
}
