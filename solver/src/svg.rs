//! Writes the few shapes that the pictures need, as self-contained SVG on white.
//!
//! Texts are the solver's own words and numbers, never a user's, so nothing is escaped.

use std::io::{self, Write};

use crate::words::list;

pub(crate) const INK: &str = "#1b1f24";
pub(crate) const MUTED: &str = "#57606a";
pub(crate) const PALE: &str = "#dde6f0";
pub(crate) const BLUE: &str = "#0b62c4";
pub(crate) const RED: &str = "#c62828";

/// A place or a size, in pixels.
pub(crate) type Point = (f64, f64);

/// How a text looks. Its place is the left end of its baseline, or if centred the middle.
#[derive(Clone, Copy)]
pub(crate) struct Text {
    size: f64,
    colour: &'static str,
    bold: bool,
    centred: bool,
}

impl Text {
    pub(crate) fn new(size: f64, colour: &'static str) -> Self {
        Self {
            size,
            colour,
            bold: false,
            centred: false,
        }
    }

    pub(crate) fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(crate) fn centred(self) -> Self {
        Self {
            centred: true,
            ..self
        }
    }
}

/// A picture that is being written.
pub(crate) struct Svg<'a> {
    out: &'a mut dyn Write,
}

impl<'a> Svg<'a> {
    pub(crate) fn open(
        out: &'a mut dyn Write,
        (width, height): Point,
        title: &str,
    ) -> io::Result<Self> {
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" role="img">"#
        )?;
        writeln!(out, "<title>{title}</title>")?;
        let mut svg = Self { out };
        svg.rectangle((0.0, 0.0), (width, height), "white")?;
        Ok(svg)
    }

    pub(crate) fn rectangle(
        &mut self,
        (x, y): Point,
        (width, height): Point,
        colour: &str,
    ) -> io::Result<()> {
        writeln!(
            self.out,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>"#
        )
    }

    pub(crate) fn dot(&mut self, (x, y): Point, radius: f64, colour: &str) -> io::Result<()> {
        writeln!(
            self.out,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}"/>"#
        )
    }

    /// Lines of one look, each through its points.
    pub(crate) fn lines(
        &mut self,
        lines: impl IntoIterator<Item = Vec<Point>>,
        colour: &str,
        width: f64,
    ) -> io::Result<()> {
        write!(self.out, r#"<path d=""#)?;
        for line in lines {
            write!(
                self.out,
                "M{}",
                list(line.iter().map(|(x, y)| format!("{x:.1},{y:.1}")), " ")
            )?;
        }
        writeln!(
            self.out,
            r#"" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"/>"#
        )
    }

    pub(crate) fn text(&mut self, (x, y): Point, style: Text, text: &str) -> io::Result<()> {
        let Text {
            size,
            colour,
            bold,
            centred,
        } = style;
        let weight = if bold { r#" font-weight="bold""# } else { "" };
        let anchor = if centred {
            r#" text-anchor="middle""#
        } else {
            ""
        };
        writeln!(
            self.out,
            r#"<text x="{x:.0}" y="{y:.0}" font-size="{size}" fill="{colour}"{weight}{anchor}>{text}</text>"#
        )
    }

    pub(crate) fn close(self) -> io::Result<()> {
        writeln!(self.out, "</svg>")
    }
}
