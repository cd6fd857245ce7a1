//! From an edit to its verdict, beside compiling by hand.

use std::cell::Cell;
use std::fs::File;

use crate::lab::{self, Lab};
use crate::{interleaved, row};

const SHORT: &str = "#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    sort(a.begin(), a.end());
    cout << a.back() - a[0] << endl;
}
";

const JAVA: &str = "import java.util.*;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<Long> a = new ArrayList<>();
        for (int n = in.nextInt(); n > 0; n--) a.add(in.nextLong());
        System.out.println(Collections.max(a) - Collections.min(a));
    }
}
";

pub(crate) fn to_verdict(lab: &Lab) {
    lab.write("short/1.in", "3\n5 1 9\n");
    lab.write("short/1.ans", "8\n");
    lab.write("long/1.in", include_str!("../../../cases/turret/sample/1.in"));
    lab.write("long/1.ans", include_str!("../../../cases/turret/sample/1.ans"));
    let with_pragmas = format!("#pragma GCC optimize(\"O3,unroll-loops\")\n#define NDEBUG\n{SHORT}");
    let turret = format!("#include <bits/stdc++.h>\n{}", lab::turret(""));
    println!("From an edit to its verdict on one case");
    for (title, file, source, by_hand, target) in [
        ("ten lines of C++", "short/a.cpp", SHORT, "g++ -O2", " (target: 3)"),
        ("the same after a pragma and a macro", "short/b.cpp", &with_pragmas, "g++ -O2", " (target: 3)"),
        ("turret in C++", "long/a.cpp", &turret, "g++ -O2", ""),
        ("Java", "short/Main.java", JAVA, "sh -c 'javac $0 && java -cp short Main <short/1.in'", ""),
    ] {
        let edits = Cell::new(0);
        let judge = || {
            lab.write(file, &format!("{source}// edit {}\n", edits.replace(edits.get() + 1)));
            lab.time(&format!("judge test {file} --cases {}", file.split('/').next().unwrap()), 0)
        };
        let first = judge();
        // What is done in the background holds this lock.
        File::open(lab.path(".cache/precompiled/.lock")).unwrap().lock().unwrap();
        let [judge, by_hand] = interleaved(15, [&judge, &|| lab.time(&format!("{by_hand} {file}"), 0)]);
        let ratio = by_hand / judge;
        let remark = format!(
            "{ratio:.1} times as fast as {:.0} ms by hand{target}; the first takes {:.0} ms",
            by_hand * 1e3,
            first * 1e3
        );
        row(title, judge * 1e3, "ms", &remark);
    }
}
