//! Runs something once a wait is over, unless the wait is stopped or started again.
//!
//! Each keystroke does that to several waits. Setting or clearing a browser's timer is slow, so this only moves a deadline.

use std::cell::Cell;
use std::rc::{Rc, Weak};
use std::time::Duration;

use leptos::prelude::{set_timeout, window};

use super::slices::in_next_task;

/// It stops when it is dropped.
#[derive(Default)]
pub struct Countdown(Rc<State>);

#[derive(Default)]
struct State {
    wait: Cell<Option<Wait>>,
    /// A call of `check` is on its way.
    is_watched: Cell<bool>,
}

struct Wait {
    deadline_ms: f64,
    then: Box<dyn FnOnce()>,
}

impl Countdown {
    /// Give the same length each time: a timer that is set already is not brought forward.
    pub fn start(&self, length: Duration, then: Box<dyn FnOnce()>) {
        self.0.wait.set(Some(Wait { deadline_ms: now_ms() + f64::from(length.as_millis() as u32), then }));
        if !self.0.is_watched.replace(true) {
            let state = Rc::downgrade(&self.0);
            in_next_task(move || check(state));
        }
    }

    /// Returns whether it was running.
    pub fn stop(&self) -> bool {
        self.0.wait.take().is_some()
    }
}

fn check(weak: Weak<State>) {
    let Some(state) = weak.upgrade() else { return };
    let Some(wait) = state.wait.take() else { return state.is_watched.set(false) };
    let left_ms = wait.deadline_ms - now_ms();
    if left_ms > 0.0 {
        state.wait.set(Some(wait));
        set_timeout(move || check(weak), Duration::from_millis(left_ms.ceil() as u64));
    } else {
        state.is_watched.set(false);
        (wait.then)();
    }
}

fn now_ms() -> f64 {
    window().performance().expect("every browser has a clock").now()
}
