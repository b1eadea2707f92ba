//! Long work in short slices on the main thread. Web workers fail in a sandboxed frame.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::pin::Pin;

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use crate::calc::advance;

pub const SLICE_MS: f64 = 10.0;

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

    /// For work on something that the browser has yet to give. Work in slices cannot wait for that itself.
    pub fn start_after<T: 'static>(
        self,
        given: impl Future<Output = T> + 'static,
        work: impl AsyncFnOnce(T) + 'static,
    ) {
        self.cancel();
        let generation = self.generation.get_value();
        spawn_local(async move {
            let given = given.await;
            self.slice(generation, Box::pin(async move { work(given).await }));
        });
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
                return in_next_task(move || self.slice(generation, work));
            }
        }
    }
}

type Task = Box<dyn FnOnce()>;

thread_local! {
    /// Each message on the channel runs the first of these.
    static WAITING: RefCell<VecDeque<Task>> = const { RefCell::new(VecDeque::new()) };
    static CHANNEL: MessageChannel = {
        let channel = MessageChannel::new();
        let run_first = || WAITING.with_borrow_mut(VecDeque::pop_front).into_iter().for_each(|task| task());
        channel.port1().set_onmessage(&Closure::<dyn Fn()>::new(run_first).into_js_value());
        channel
    };
}

/// A chain of timers would wait 4 ms between slices, and a whole second in a tab that is out of sight. A message does not wait.
pub fn in_next_task(run: impl FnOnce() + 'static) {
    WAITING.with_borrow_mut(|waiting| waiting.push_back(Box::new(run)));
    CHANNEL.with(|channel| channel.port2().post_message(0));
}

#[wasm_bindgen]
extern "C" {
    type MessageChannel;
    #[wasm_bindgen(constructor)]
    fn new() -> MessageChannel;
    #[wasm_bindgen(method, getter)]
    fn port1(this: &MessageChannel) -> MessagePort;
    #[wasm_bindgen(method, getter)]
    fn port2(this: &MessageChannel) -> MessagePort;

    type MessagePort;
    #[wasm_bindgen(method, setter)]
    fn set_onmessage(this: &MessagePort, listener: &JsValue);
    #[wasm_bindgen(method, js_name = postMessage)]
    fn post_message(this: &MessagePort, message: u8);
}
