//! The first lines of a C++ source, up to its last large header, where those can be compiled beforehand.
//!
//! All of these lines go into the precompiled header, macros included, and the compiler gets only the rest
//! of the source. So each line is read once, in its own place, and the program means what it meant. Only
//! pragmas are said again, because a precompiled header does not carry them on.

const HARMLESS_PRAGMAS: [&str; 5] = ["GCC optimize", "GCC target", "comment", "warning", "region"];

/// What these give depends on the place or the time at which they are read.
const UNSTEADY: [&str; 7] =
    ["__has_include", "__INCLUDE_LEVEL__", "__LINE__", "__FILE__", "__COUNTER__", "__DATE__", "__TIME"];

#[derive(Debug, PartialEq)]
pub(super) struct Preamble {
    /// The header to precompile. It has no comments, so that sources from one template share it.
    pub header: String,
    /// The pragmas, each on the condition that the header reached it.
    pragmas: String,
    lines: usize,
}

impl Preamble {
    /// `large` are the headers that are worth it. A name that ends in `/` stands for all under it.
    pub(super) fn of(source: &[u8], large: &[String]) -> Option<Self> {
        let text = String::from_utf8_lossy(source);
        if ["__BASE_FILE__", "__TIMESTAMP__"].iter().any(|name| text.contains(name)) {
            return None;
        }
        let (mut header, mut pragmas) = ("#line 1 \"<preamble>\"\n".to_owned(), String::new());
        let (mut best, mut depth, mut has_new_large, mut in_comment) = (None, 0usize, false, false);
        for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
            let Some(code) = code_of(line, &mut in_comment) else { break };
            if code.is_empty() {
                continue;
            }
            let (keyword, rest) = directive(&code);
            let mut mark = String::new();
            match keyword {
                "" if is_using_namespace(rest) => {}
                "define" | "undef" if !rest.contains("_Pragma") => {}
                "if" | "ifdef" | "ifndef" | "elif" if UNSTEADY.iter().any(|name| rest.contains(name)) => break,
                "if" | "ifdef" | "ifndef" => depth += 1,
                "elif" | "else" if depth > 0 => {}
                "endif" if depth > 0 => depth -= 1,
                "include" if is_among(rest, large) => has_new_large = true,
                "include" if rest.starts_with('<') && !rest.contains('/') => {}
                "pragma" if HARMLESS_PRAGMAS.iter().any(|name| rest.starts_with(name)) => {
                    let name = format!("__gavel_pragma_{}", header.len());
                    pragmas += &format!("#ifdef {name}\n{code}\n#endif\n");
                    mark = format!("#define {name}\n");
                }
                _ => break,
            }
            header += &format!("{code}\n{mark}");
            if depth == 0 && std::mem::take(&mut has_new_large) {
                best = Some(Self { header: header.clone(), pragmas: pragmas.clone(), lines: number });
            }
        }
        best
    }

    /// What is left to compile, under the source's own `name` and line numbers.
    pub(super) fn rest_of(&self, source: &[u8], name: &[u8]) -> Vec<u8> {
        let name: String = name.iter().map(|byte| format!("\\{byte:03o}")).collect();
        let rest = source.splitn(self.lines + 1, |&byte| byte == b'\n').nth(self.lines).unwrap_or_default();
        [format!("{}#line {} \"{name}\"\n", self.pragmas, self.lines + 1).as_bytes(), rest].concat()
    }
}

/// A line less its comments. `None` if it cannot be read apart from the next line, or is not plain ASCII.
fn code_of(line: &str, in_comment: &mut bool) -> Option<String> {
    if line.trim_end().ends_with('\\') || line.trim_end().contains('\r') || line.contains("??/") {
        return None;
    }
    let (mut code, mut rest) = (String::new(), line);
    while !rest.is_empty() && (*in_comment || !rest.starts_with("//")) {
        if *in_comment {
            (*in_comment, rest) = rest.split_once("*/").map_or((true, ""), |(_, after)| (false, after));
        } else if let Some(inside) = rest.strip_prefix("/*") {
            (*in_comment, rest) = (true, inside);
            code.push(' ');
        } else {
            let first = rest.chars().next()?;
            let length = if ['"', '\''].contains(&first) { rest[1..].find(first)? + 2 } else { first.len_utf8() };
            code += &rest[..length];
            rest = &rest[length..];
        }
    }
    let code = code.trim_ascii();
    let is_plain = code.is_ascii() && !code.contains("\\\"") && !code.contains("\\'") && !code.contains("R\"");
    (code.is_empty() || (is_plain && !*in_comment)).then(|| code.to_owned())
}

/// A directive's keyword and the rest. Other code has no keyword.
fn directive(code: &str) -> (&str, &str) {
    let Some(directive) = code.strip_prefix('#').map(str::trim_start) else { return ("", code) };
    let (keyword, rest) = directive.split_at(directive.find(|c: char| !c.is_alphabetic()).unwrap_or(directive.len()));
    (keyword, rest.trim_start())
}

fn is_using_namespace(code: &str) -> bool {
    let name = code.strip_prefix("using namespace ").and_then(|rest| rest.strip_suffix(';'));
    name.is_some_and(|name| name.trim().chars().all(|c| c.is_alphanumeric() || c == '_'))
}

fn is_among(included: &str, large: &[String]) -> bool {
    let name = included.trim_matches(['<', '>', '"']).trim_start_matches(['.', '/']);
    large.iter().any(|large| if large.ends_with('/') { name.starts_with(large) } else { name == large })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn preamble(source: &str) -> Option<Preamble> {
        Preamble::of(source.as_bytes(), &["bits/stdc++.h".into(), "atcoder/".into()])
    }

    #[test]
    fn it_ends_with_the_last_large_header_that_only_plain_lines_lead_to() {
        for (source, lines) in [
            ("BITS\nint main() {}", Some(1)),
            ("\u{feff}/* a\r\n b */\r\n#pragma GCC optimize(\"O3\") // c\r\n# include<bits/stdc++.h>\r\n", Some(4)),
            ("BITS\nusing namespace std;\n#include <atcoder/dsu>\n#define int long long", Some(3)),
            ("#ifdef LOCAL\n#define _GLIBCXX_DEBUG\n#endif\nBITS", Some(4)),
            ("#ifndef LOCAL\nBITS\n#endif", Some(3)),
            ("BITS\n#if __has_include(<atcoder/all>)\n#include <atcoder/all>\n#endif", Some(1)),
            ("#define URL \"//\" /*\nBITS\n*/", None),
            ("// a line that goes on \\\nBITS", None),
            ("#ifdef A\nBITS\nint a;\n#endif", None),
            ("#pragma pack(1)\nBITS", None),
            ("#include \"mine.h\"\nBITS", None),
            ("struct first;\nBITS", None),
            ("#include <cstdio>", None),
        ] {
            assert_eq!(
                preamble(&source.replace("BITS", "#include <bits/stdc++.h>")).map(|it| it.lines),
                lines,
                "{source}"
            );
        }
    }

    #[test]
    fn comments_do_not_tell_two_preambles_apart() {
        let header = |comment| {
            preamble(&format!("{comment}#pragma GCC target(\"avx\")\n#include <bits/stdc++.h>")).unwrap().header
        };
        assert_eq!(header(""), header("// Problem A\n\n/* 문제 */ "));
    }
}
