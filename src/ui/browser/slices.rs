//! Long work in short slices on the main thread. Web workers fail in a sandboxed frame.

use std::pin::Pin;
use std::time::Duration;

use leptos::prelude::*;

use crate::calc::advance;

const SLICE_MS: f64 = 10.0;

/// Runs one piece of work at a time. It stops when the component that made it goes.
#[derive(Clone, Copy)]
pub struct Job(StoredValue<u32>);

impl Job {
    pub fn new() -> Self {
        Self(StoredValue::new(0))
    }

    /// Work that fits in a slice is finished when this returns.
    pub fn start(self, work: impl Future<Output = ()> + 'static) {
        self.cancel();
        self.slice(self.0.get_value(), Box::pin(work));
    }

    pub fn cancel(self) {
        self.0.update_value(|generation| *generation += 1);
    }

    fn slice(self, generation: u32, mut work: Pin<Box<dyn Future<Output = ()>>>) {
        let end = js_sys::Date::now() + SLICE_MS;
        while self.0.try_get_value() == Some(generation) && untrack(|| advance(work.as_mut())).is_pending() {
            if js_sys::Date::now() >= end {
                return set_timeout(move || self.slice(generation, work), Duration::ZERO);
            }
        }
    }
}
