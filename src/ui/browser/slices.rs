//! Long work in short slices on the main thread. Web workers fail in a sandboxed frame.

use std::pin::Pin;
use std::time::Duration;

use leptos::prelude::*;

use crate::calc::advance;

const SLICE_MS: f64 = 10.0;

/// Runs one piece of work at a time. It stops when the component that made it goes.
#[derive(Clone, Copy)]
pub struct Job {
    generation: StoredValue<u32>,
    slice_ends: StoredValue<f64>,
}

impl Job {
    pub fn new() -> Self {
        Self { generation: StoredValue::new(0), slice_ends: StoredValue::new(0.0) }
    }

    /// Work that fits in a slice is finished when this returns.
    pub fn start(self, work: impl Future<Output = ()> + 'static) {
        self.cancel();
        self.slice(self.generation.get_value(), Box::pin(work));
    }

    pub fn cancel(self) {
        self.generation.update_value(|generation| *generation += 1);
    }

    /// Ends the slice at the work's next pause, so that the page can show what the work has found so far.
    pub fn rest(self) {
        self.slice_ends.set_value(0.0);
    }

    fn slice(self, generation: u32, mut work: Pin<Box<dyn Future<Output = ()>>>) {
        self.slice_ends.try_set_value(js_sys::Date::now() + SLICE_MS);
        while self.generation.try_get_value() == Some(generation)
            && untrack(|| advance(work.as_mut())).is_pending()
        {
            if js_sys::Date::now() >= self.slice_ends.get_value() {
                return set_timeout(move || self.slice(generation, work), Duration::ZERO);
            }
        }
    }
}
