//! How far a reading has come, for a progress bar.

use crate::calc::pause;

/// Work on this many bytes of text, or on this many rows, takes a few milliseconds at most.
pub const BYTES_AT_ONCE: usize = 1 << 16;
pub const ROWS_AT_ONCE: usize = 1 << 11;

/// A stretch of the whole reading, which runs from 0 to 1.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    report: &'a dyn Fn(f64),
    from: f64,
    length: f64,
}

impl<'a> Progress<'a> {
    /// For a reading that nobody watches.
    pub const UNSEEN: Self = Self::new(&|_| {});

    pub const fn new(report: &'a dyn Fn(f64)) -> Self {
        Self { report, from: 0.0, length: 1.0 }
    }

    /// The first `share` of this stretch, and the rest of it.
    pub fn split(self, share: f64) -> (Self, Self) {
        let length = self.length * share;
        (Self { length, ..self }, Self { from: self.from + length, length: self.length - length, ..self })
    }

    /// Takes from the front of this stretch the share that `size` is of what is `left`, and counts it off.
    pub fn take(&mut self, size: usize, left: &mut usize) -> Self {
        let (own, later) = self.split(size as f64 / (*left).max(1) as f64);
        *self = later;
        *left -= size;
        own
    }

    /// Reports that `done` of this stretch's `all` are done, and pauses.
    pub async fn reach(self, done: usize, all: usize) {
        (self.report)(self.from + self.length * done as f64 / all.max(1) as f64);
        pause().await;
    }
}

/// Pauses once in each `BYTES_AT_ONCE` of a text that is read from its start to its end.
pub struct TextProgress<'a> {
    progress: Progress<'a>,
    length: usize,
    next_pause: usize,
}

impl<'a> TextProgress<'a> {
    pub fn new(text: &str, progress: Progress<'a>) -> Self {
        Self { progress, length: text.len(), next_pause: BYTES_AT_ONCE }
    }

    pub async fn reach(&mut self, offset: usize) {
        if offset >= self.next_pause {
            self.next_pause = offset + BYTES_AT_ONCE;
            self.progress.reach(offset, self.length).await;
        }
    }
}

/// How many bytes of `whole` come before `part`, which is a slice of it.
pub fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The line of `whole` on which `part`, a slice of it, starts.
pub fn line_in(whole: &str, part: &str) -> usize {
    1 + whole[..offset_in(whole, part)].matches('\n').count()
}
