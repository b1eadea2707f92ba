//! Running work that pauses.

use dynamodb_capacity::calc::{Trace, finish};
use dynamodb_capacity::link::trace_text;

/// `finish`, for the middle of a chain of calls.
pub trait Finished: Future + Sized {
    fn finished(self) -> Self::Output {
        finish(self)
    }
}

impl<F: Future> Finished for F {}

pub fn trace_as_text(trace: &Trace) -> String {
    let mut text = String::new();
    finish(trace_text::append(trace, &mut text));
    text
}
