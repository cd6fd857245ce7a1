//! A stream of any length, of which the beginning and the end are kept.

use std::fs::File;
use std::io::{Read, Write};

use super::os::{Source, Watched};

pub(super) struct Clipped {
    pipe: Option<Source>,
    kept: Vec<u8>,
    clipped: bool,
    /// Where all of it goes, and for how many more bytes there is room.
    copy: Option<(File, u64)>,
}

impl Clipped {
    /// This much of each end.
    const END: usize = 8 * 1024;

    pub(super) fn new(pipe: Source, copy: Option<(File, u64)>) -> Self {
        Self { pipe: Some(pipe), kept: Vec::new(), clipped: false, copy }
    }

    /// `None` once it has ended.
    pub(super) fn watched(&self) -> Option<Watched<'_>> {
        self.pipe.as_ref().map(Source::watched)
    }

    pub(super) fn read(&mut self) {
        let mut piece = [0; 2 * Self::END];
        match self.pipe.as_mut().map(|pipe| pipe.read(&mut piece)) {
            Some(Ok(count @ 1..)) => {
                self.kept.extend_from_slice(&piece[..count]);
                if let Some((copy, room)) = &mut self.copy {
                    let fits = (count as u64).min(*room);
                    *room = copy.write_all(&piece[..fits as usize]).map_or(0, |()| *room - fits);
                }
            }
            _ => self.pipe = None,
        }
        if self.kept.len() > 2 * Self::END {
            self.kept.drain(Self::END..self.kept.len() - Self::END);
            self.clipped = true;
        }
    }

    pub(super) fn into_bytes(mut self) -> Vec<u8> {
        if self.clipped {
            self.kept.splice(Self::END..Self::END, *b"\n...\n");
        }
        self.kept
    }
}
