//! What a Java file has to be called, and which of its classes to start.

use std::path::PathBuf;

pub(super) struct Names {
    /// The package, as folders.
    pub package: PathBuf,
    /// The public class, which `javac` wants the file to be named after.
    pub file: String,
    /// The class with `main`, as `java` wants it: with its package and enclosing classes.
    pub main: String,
    /// The class that other judges want the file to be named after.
    pub leading: String,
}

pub(super) fn names(source: &str) -> Names {
    let code = without_comments_and_literals(source);
    let tokens = tokens(&code);
    let (mut package, mut public, mut mains) = (Vec::new(), None, Vec::new());
    // One entry per open brace: the class that it opens, if it opens one.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut first, mut saw_public) = (None, None, false);
    for (at, &token) in tokens.iter().enumerate() {
        let (previous, rest) = (at.checked_sub(1).map(|at| tokens[at]), &tokens[at + 1..]);
        match token {
            "package" if open.is_empty() => {
                package =
                    rest.iter().copied().take_while(|&token| token != ";").filter(|token| is_name(token)).collect()
            }
            "public" => saw_public = true,
            "class" | "interface" | "enum" | "record"
                if previous != Some(".") && rest.first().is_some_and(|name| is_name(name)) =>
            {
                declared = rest.first().copied();
                first = first.or(declared);
                if open.is_empty() && saw_public {
                    public = public.or(declared);
                }
            }
            "main" if previous == Some("void") && rest.first() == Some(&"(") && open.iter().all(Option::is_some) => {
                mains.push(open.iter().flatten().copied().collect::<Vec<_>>().join("$"));
            }
            "{" => open.push(declared.take()),
            "}" => (_, saw_public) = (open.pop(), false),
            ";" => declared = None,
            _ => {}
        }
    }
    let file = public.unwrap_or("Main").to_owned();
    let main = mains.iter().find(|class| **class == file).or(mains.first()).filter(|class| !class.is_empty());
    let leading = public.or(main.and_then(|class| class.split('$').next())).or(first).unwrap_or("Main").to_owned();
    let main = [&package[..], &[main.unwrap_or(&file)]].concat().join(".");
    Names { package: package.iter().collect(), file, main, leading }
}

fn is_name(token: &str) -> bool {
    token.starts_with(is_name_character)
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn tokens(mut code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = code.chars().next() {
        let length = code.find(|c| !is_name_character(c)).unwrap_or(code.len()).max(first.len_utf8());
        if !first.is_whitespace() {
            tokens.push(&code[..length]);
        }
        code = &code[length..];
    }
    tokens
}

fn without_comments_and_literals(mut source: &str) -> String {
    const SKIPPED: [(&str, &str); 5] = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut code = String::new();
    while let Some(first) = source.chars().next() {
        let Some((opening, closing)) = SKIPPED.into_iter().find(|(opening, _)| source.starts_with(opening)) else {
            code.push(first);
            source = &source[first.len_utf8()..];
            continue;
        };
        let mut inside = source[opening.len()..].chars();
        while !inside.as_str().is_empty() && !inside.as_str().starts_with(closing) {
            if inside.next() == Some('\\') && !opening.starts_with('/') {
                inside.next();
            }
        }
        source = inside.as_str().strip_prefix(closing).unwrap_or_default();
        code.push(' ');
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_public_class_and_the_class_with_main() {
        let main = "public static void main(String[] a) {}";
        for (source, file, class) in [
            (format!("class Solution {{ {main} }}"), "Main", "Solution"),
            (format!("package a . b; public final class 포탑 {{ {main} }}"), "포탑", "a.b.포탑"),
            (
                format!(
                    "// public class No {{\n/* class X {{ */ class A {{ public char c = '{{'; }} class B {{ {main} }}"
                ),
                "Main",
                "B",
            ),
            (format!("class A {{ {main} }} public class B {{ String s = \"\\\"}} class C {{\"; {main} }}"), "B", "B"),
            (format!("public class A {{ Object k = A.class; static class In {{ {main} }} }}"), "A", "A$In"),
        ] {
            let names = names(&source);
            assert_eq!((names.file.as_str(), names.main.as_str()), (file, class), "{source}");
        }
    }
}
