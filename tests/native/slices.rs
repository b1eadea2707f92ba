//! Running work that pauses.

use std::pin::pin;
use std::task::Poll;

use dynamodb_capacity::calc::{Trace, advance, finish};
use dynamodb_capacity::link::trace_text;

/// `finish`, for the middle of a chain of calls.
pub trait Finished: Future + Sized {
    fn finished(self) -> Self::Output {
        finish(self)
    }

    /// The result, and how often the work paused.
    fn with_pauses(self) -> (Self::Output, usize) {
        let mut work = pin!(self);
        let mut pauses = 0;
        loop {
            match advance(work.as_mut()) {
                Poll::Ready(result) => return (result, pauses),
                Poll::Pending => pauses += 1,
            }
        }
    }
}

impl<F: Future> Finished for F {}

pub fn trace_as_text(trace: &Trace) -> String {
    let mut text = String::new();
    finish(trace_text::append(trace, &mut text));
    text
}
