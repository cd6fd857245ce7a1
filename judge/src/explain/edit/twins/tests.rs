use super::*;
use crate::explain::edit::languages::{C, CPP, JAVA, PYTHON};

/// The sites in words, and the source with all their remedies.
fn mended(syntax: &'static Syntax, differences: &[&'static Difference], source: &str) -> (Vec<String>, String) {
    let tree = Tree::parse(syntax, source);
    let sites = sites(&tree, differences, &Task { numbers: vec![77_777.0], ..Task::default() });
    let text = remedy(&tree, &sites).map(|edit| edit.apply(source)).unwrap_or_default();
    (sites.into_iter().map(|site| site.words).collect(), text)
}

#[test]
fn java_gets_its_int_back_as_an_index_and_as_a_key() {
    let method = |body: &str| format!("class Main {{ void main(int[] a, Map<Integer, Long> m) {{ {body} }} }}");
    let source = "int s = 0; s += a[0] * a[1]; m.put(s, 1L); a[s++] = a[2] * a[3]; System.out.println(s + 1);";
    let wanted =
        "long s = 0; s += 1L * a[0] * a[1]; m.put((int) s, 1L); a[(int) s++] = a[2] * a[3]; System.out.println(s + 1);";
    assert_eq!(mended(&JAVA, WIDER, &method(source)).1, method(wanted));
}

#[test]
fn a_java_array_that_other_code_sees_stays_as_it_is() {
    let source =
        "class Main { void main() { int[] own = new int[2]; own[0] = own.length; int[] lent = new int[2]; g(lent); } }";
    assert_eq!(mended(&JAVA, WIDER, source).0, ["`own` on line 1 is 64-bit"]);
}

#[test]
fn a_wider_variable_is_read_and_printed_as_one() {
    let source = r#"int main() { int n; scanf("%d", &n); printf("%d\n", n); }"#;
    assert_eq!(mended(&C, WIDER, source).1, r#"int main() { long long n; scanf("%lld", &n); printf("%lld\n", n); }"#);
    assert_eq!(mended(&CPP, WIDER, "int d[9]; int main() { memset(d, 0x3f, sizeof d); }").0, [""; 0]);
}

#[test]
fn an_infinity_is_neither_a_modulus_nor_a_number_of_the_statement() {
    let source = "inf = 10**9 + 7\nx %= inf\ncap = 77777\ncap = min(cap, x)\nd = [10**9] * n\nd[0] = min(d[0], x)\nprint(d[0] == 1e9)\n";
    let (sites, text) = mended(&PYTHON, WIDER, source);
    assert_eq!(sites, ["`10**9` on line 5 is larger"]);
    assert!(text.ends_with("d = [10**30] * n\nd[0] = min(d[0], x)\nprint(d[0] == 10**30)\n"), "{text}");
}

#[test]
fn only_a_variable_that_may_be_used_unset_is_filled() {
    let source = r#"int g; int main() { static int s; int n, k, sum; scanf("%d", &n); k = 2; sum += n * k + s; }"#;
    assert_eq!(mended(&C, UNSET, source).1, source.replace("sum;", "sum = 0;"));
}
