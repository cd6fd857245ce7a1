//! The statement. The legacy format takes only LaTeX, so Markdown is turned into that.

use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::{Exporter, allowed_name};
use crate::base::error::Result;
use crate::base::files;
use crate::model::{ExportGap, TexStatement};
use crate::problem::store::{LARGEST_DOCUMENT, read_raw};

const PICTURES: [&str; 5] = ["png", "jpg", "jpeg", "pdf", "svg"];

impl Exporter<'_> {
    /// Returns the problem's title.
    pub(super) fn write_statement(&mut self) -> Result<String> {
        let problem = self.problem;
        let own = problem.folder.as_ref().map(|folder| folder.join("statement.tex")).filter(|path| path.is_file());
        let own = own.map(|path| TexStatement { title: problem.name.clone(), sections: vec![("", path)], pdf: None });
        let markdown = problem.statement()?.map(|text| without_comments(&text));
        let folder = self.pick("problem_statement", "statement");
        let (title, extension, text, beside) = match (own.as_ref().or(problem.tex_statement.as_ref()), &markdown) {
            (Some(TexStatement { title, sections, .. }), _) if !sections.is_empty() => {
                let mut text = String::new();
                for (heading, path) in sections {
                    text.extend((!heading.is_empty()).then(|| format!("\n\\section*{{{heading}}}\n\n")));
                    text += &files::read_text(path, LARGEST_DOCUMENT)?;
                }
                (title.clone(), "tex", text, sections.first().map(|(_, path)| files::folder_of(path)))
            }
            (_, markdown) => {
                if markdown.is_none() {
                    self.warn(ExportGap::NoStatement);
                }
                let (title, body) = titled(markdown.as_deref().unwrap_or_default());
                let body = self.with_pictures(body, folder)?;
                let (extension, text) = self.pick(("tex", latex(&body)), ("md", body.trim_start().to_owned()));
                (title.unwrap_or_else(|| problem.name.clone()), extension, text, problem.folder.as_deref())
            }
        };
        let is_shown = |name: &str| {
            text.contains(name) && allowed_name(name) == name && PICTURES.contains(&&*files::extension(Path::new(name)))
        };
        for picture in beside.map(files::entries).unwrap_or_default() {
            if let Some(name) = picture.file_name().and_then(|name| name.to_str()).filter(|name| is_shown(name)) {
                self.draft.write(&format!("{folder}/{name}"), read_raw(&picture)?)?;
            }
        }
        let needs_heading = extension == "tex" && !text.contains("\\problemname");
        let heading = if needs_heading { format!("\\problemname{{{}}}\n\n", escaped(&title)) } else { String::new() };
        self.draft.write(&format!("{folder}/problem.en.{extension}"), &*format!("{heading}{}\n", text.trim_end()))?;
        if self.is_for_domjudge {
            // It shows only problem.pdf, problem.html or problem.txt.
            let pdf = problem.folder.iter().map(|folder| folder.join("statement.pdf")).find(|path| path.is_file());
            match pdf.or_else(|| problem.tex_statement.as_ref()?.pdf.clone()) {
                Some(pdf) => self.draft.write("problem.pdf", read_raw(&pdf)?)?,
                None => {
                    let plain = markdown.unwrap_or_else(|| format!("{title}\n\n{}", without_tex_comments(&text)));
                    self.draft.write("problem.txt", &*plain)?;
                }
            }
        }
        Ok(title)
    }

    /// Copies the pictures of a statement into `folder`, and returns the statement with their names there.
    fn with_pictures(&self, markdown: &str, folder: &str) -> Result<String> {
        let mut renamed = markdown.to_owned();
        for event in Parser::new(markdown) {
            let Event::Start(Tag::Image { dest_url, .. }) = event else { continue };
            let file = self.problem.folder.as_ref().map(|own| own.join(&*dest_url));
            if let Some(file) = file.filter(|file| file.is_file() && PICTURES.contains(&&*files::extension(file))) {
                let name = allowed_name(&dest_url);
                self.draft.write(&format!("{folder}/{name}"), read_raw(&file)?)?;
                if self.is_for_domjudge {
                    self.draft.write(&format!("attachments/{name}"), read_raw(&file)?)?;
                }
                renamed = renamed.replace(&format!("({dest_url}"), &format!("({name}"));
            }
        }
        Ok(renamed)
    }
}

/// Leaves out what no reader of the rendered text would see: `<!-- this -->`, and `[//]: # (this)`.
fn without_comments(markdown: &str) -> String {
    let parser = Parser::new(markdown);
    let notes = parser.reference_definitions().iter().filter(|(_, link)| ["#", ""].contains(&&*link.dest));
    let mut hidden: Vec<Range<usize>> = notes.map(|(_, link)| link.span.clone()).collect();
    for (event, range) in parser.into_offset_iter() {
        if matches!(event, Event::Html(_) | Event::InlineHtml(_)) {
            for start in markdown[range.clone()].match_indices("<!--").map(|(at, _)| range.start + at) {
                hidden.push(start..markdown[start..].find("-->").map_or(markdown.len(), |length| start + length + 3));
            }
        }
    }
    let is_seen = |at: &usize| !hidden.iter().any(|range| range.contains(at));
    let seen: String = markdown.char_indices().filter(|(at, _)| is_seen(at)).map(|(_, letter)| letter).collect();
    // A label counts only once, so the next note with the same one shows now.
    if hidden.is_empty() { seen } else { without_comments(&seen) }
}

fn without_tex_comments(text: &str) -> String {
    let line = |line: &str| {
        let comment = line.match_indices('%').find(|(at, _)| !line[..*at].ends_with('\\'));
        format!("{}\n", &line[..comment.map_or(line.len(), |(at, _)| at)])
    };
    text.lines().map(line).collect()
}

/// The heading that a statement starts with, if it has one, and the rest.
fn titled(markdown: &str) -> (Option<String>, &str) {
    let mut events = Parser::new(markdown).into_offset_iter();
    let Some((Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }), range)) = events.next() else {
        return (None, markdown);
    };
    let words = events.take_while(|(event, _)| !matches!(event, Event::End(TagEnd::Heading(_))));
    let title =
        words.filter_map(
            |(event, _)| if let Event::Text(text) | Event::Code(text) = event { Some(text.to_string()) } else { None },
        );
    (Some(title.collect()).filter(|title: &String| !title.is_empty()), &markdown[range.end..])
}

fn escaped(text: &str) -> String {
    let letters = text.replace("<=", "≤").replace(">=", "≥");
    let spelled = letters.chars().map(|letter| match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' | '>' | '|' => format!("${letter}$"),
        '≤' => "$\\le$".into(),
        '≥' => "$\\ge$".into(),
        '≠' => "$\\ne$".into(),
        '×' => "$\\times$".into(),
        '−' => "$-$".into(),
        _ => letter.to_string(),
    });
    spelled.collect()
}

fn latex(markdown: &str) -> String {
    let (mut text, mut is_verbatim, mut is_in_picture, mut cells) = (String::new(), false, false, 0);
    for event in TextMergeStream::new(Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES)) {
        match &event {
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => is_verbatim = !is_verbatim,
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => is_in_picture = !is_in_picture,
            Event::Start(Tag::TableHead | Tag::TableRow) => cells = 0,
            Event::Start(Tag::TableCell) => cells += 1,
            _ => {}
        }
        text += &match event {
            Event::Text(_) if is_in_picture => String::new(),
            Event::Text(words) if is_verbatim => words.replace("\\end{verbatim}", "\\end {verbatim}"),
            Event::Text(words) | Event::Html(words) => escaped(&words),
            Event::InlineHtml(tag) => match &*tag {
                "<sup>" => "\\textsuperscript{".into(),
                "<sub>" => "\\textsubscript{".into(),
                "</sup>" | "</sub>" => "}".into(),
                "<br>" | "<br/>" | "<br />" => "\\newline{}".into(),
                _ => escaped(&tag),
            },
            Event::Code(code) => format!("\\texttt{{{}}}", escaped(&code)),
            Event::InlineMath(math) => format!("${math}$"),
            Event::DisplayMath(math) => format!("\\[{math}\\]"),
            Event::SoftBreak => "\n".into(),
            Event::HardBreak => "\\\\\n".into(),
            Event::Start(Tag::TableCell) if cells > 1 => " & ".into(),
            Event::Start(tag) => opening(&tag),
            Event::End(tag) => closing(tag).into(),
            _ => String::new(),
        };
    }
    text
}

fn opening(tag: &Tag<'_>) -> String {
    match tag {
        Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => "\\section*{".into(),
        Tag::Heading { .. } => "\\subsection*{".into(),
        Tag::CodeBlock(_) => "\\begin{verbatim}\n".into(),
        Tag::BlockQuote(_) => "\\begin{quote}\n".into(),
        Tag::List(Some(_)) => "\\begin{enumerate}\n".into(),
        Tag::List(None) => "\\begin{itemize}\n".into(),
        Tag::Item => "\\item{} ".into(),
        Tag::Emphasis => "\\emph{".into(),
        Tag::Strong => "\\textbf{".into(),
        Tag::Table(columns) => format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(columns.len())),
        Tag::Image { dest_url, .. } => format!("\\includegraphics[width=0.6\\textwidth]{{{}}}", allowed_name(dest_url)),
        _ => String::new(),
    }
}

fn closing(tag: TagEnd) -> &'static str {
    match tag {
        TagEnd::Heading(_) => "}\n\n",
        TagEnd::Paragraph => "\n\n",
        TagEnd::CodeBlock => "\\end{verbatim}\n\n",
        TagEnd::BlockQuote(_) => "\\end{quote}\n\n",
        TagEnd::List(true) => "\\end{enumerate}\n\n",
        TagEnd::List(false) => "\\end{itemize}\n\n",
        TagEnd::Item => "\n",
        TagEnd::Emphasis | TagEnd::Strong => "}",
        TagEnd::Table => "\\end{tabular}\n\n",
        TagEnd::TableHead => " \\\\ \\hline\n",
        TagEnd::TableRow => " \\\\\n",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_becomes_latex_and_its_text_stays_text() {
        let (title, body) =
            titled("# A & `B`\n\n## Input\n\n$n^2$ is 5% of *a_b*, \\input{x}, 1 <= N.\n\n- one\n\n```\n\\x {\n```\n");
        assert_eq!(title.as_deref(), Some("A & B"));
        let expected = "\\section*{Input}\n\n$n^2$ is 5\\% of \\emph{a\\_b}, \\textbackslash{}input\\{x\\}, 1 $\\le$ N.\n\n\
                        \\begin{itemize}\n\\item{} one\n\\end{itemize}\n\n\\begin{verbatim}\n\\x {\n\\end{verbatim}\n\n";
        assert_eq!(latex(body), expected);
        assert_eq!(latex("10<sup>5</sup>"), "10\\textsuperscript{5}\n\n");
    }

    #[test]
    fn comments_are_left_out_but_code_that_looks_like_one_stays() {
        let text = "<!-- a\n\nb -->\n# T\n\nx<!-- c -->y `<!-- d -->`\n\n[//]: # (e)\n\n[//]: # (f)\n";
        assert_eq!(without_comments(text).trim(), "# T\n\nxy `<!-- d -->`");
        assert_eq!(without_tex_comments("5\\% % secret\n"), "5\\% \n");
    }
}
