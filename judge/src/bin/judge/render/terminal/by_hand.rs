//! Tiny inputs and what the program printed, laid out to be read in a minute.

use gavel_judge::report::Printed;
use gavel_judge::report::text::{indent, printable};
use unicode_width::UnicodeWidthStr;

use super::failure::labelled;
use super::style::{DIM, STRONG, paint};

/// Of the terminal, less the labels in the margin.
const WIDTH: usize = 66;
const GAP: usize = 4;

fn output(printed: &Printed) -> &str {
    if printed.output.trim().is_empty() { "(nothing)" } else { &printed.output }
}

pub(super) fn one(printed: &Printed) -> String {
    indent(&format!("{}\n{}", labelled("input", &printed.input), labelled("it prints", output(printed))), 2)
}

/// An input above its output.
struct Column {
    parts: [Vec<String>; 2],
    width: usize,
}

pub(super) fn side_by_side(all: &[Printed]) -> String {
    let mut bands: Vec<Vec<Column>> = Vec::new();
    for printed in all {
        let lines =
            |text: &str| Vec::from_iter(printable(text.trim_end()).lines().map(|own| own.trim_end().to_owned()));
        let parts = [&printed.input, output(printed)].map(lines);
        let width = parts.iter().flatten().map(|line| line.width()).max().unwrap_or(0) + GAP;
        let has_room = |band: &&mut Vec<Column>| band.iter().map(|own| own.width).sum::<usize>() + width <= WIDTH + GAP;
        match bands.last_mut().filter(has_room) {
            Some(band) => band.push(Column { parts, width }),
            None => bands.push(vec![Column { parts, width }]),
        }
    }
    let bands: Vec<String> = bands.iter().map(|band| indent(&rows(band).join("\n"), 2)).collect();
    format!("{}\n\n{}", paint(STRONG, "Check these by hand:"), bands.join("\n\n"))
}

fn rows(band: &[Column]) -> Vec<String> {
    let mut rows = Vec::new();
    for (part, label) in ["input", "it prints"].into_iter().enumerate() {
        for row in 0..band.iter().map(|column| column.parts[part].len()).max().unwrap_or(0) {
            let cell = |column: &Column| {
                let text = column.parts[part].get(row).map_or("", String::as_str);
                format!("{text}{}", " ".repeat(column.width - text.width()))
            };
            let cells: String = band.iter().map(cell).collect();
            let label = paint(DIM, &format!("{:12}", if row == 0 { label } else { "" }));
            rows.push(format!(
                "{label}{}",
                if part == 0 { cells.trim_end().into() } else { paint(STRONG, cells.trim_end()) }
            ));
        }
    }
    rows
}
