//! Slices for work that also waits for the browser, as when it reads a large file a piece at a time.

use std::cell::Cell;
use std::pin::pin;
use std::task::Poll;

use js_sys::{Date, Promise};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

use super::slices::{SLICE_MS, in_next_task};
use crate::calc::advance;
use crate::work::Pacing;

#[derive(Default)]
pub struct Pace {
    slice_ends: Cell<f64>,
}

impl Pacing for Pace {
    async fn run<T>(&self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        loop {
            if Date::now() >= self.slice_ends.get() {
                self.rest().await;
            }
            if let Poll::Ready(result) = advance(work.as_mut()) {
                return result;
            }
        }
    }
}

impl Pace {
    /// Goes on in a task of its own.
    pub async fn rest(&self) {
        let next_task =
            Promise::new(&mut |resume, _| in_next_task(move || drop(resume.call0(&JsValue::NULL))));
        let _ = JsFuture::from(next_task).await;
        self.slice_ends.set(Date::now() + SLICE_MS);
    }
}
