//! What stands in a view's place while its part of the wasm is on the way, or if it does not come.

use std::pin::Pin;
use std::sync::{Arc, OnceLock};

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::SplitLoaderError;

use super::flow::Shared;
use super::*;
use crate::calc::advance;

type ViewOf<T> = fn(T) -> AnyView;
type Loading<T> = Pin<Box<dyn Future<Output = Result<T, SplitLoaderError>>>>;

/// Parts tend to fail together, so the page has one message for them all, and one button.
#[derive(Clone, Copy)]
struct Failures {
    /// The views that are on the page, and have failed to load.
    views: StoredValue<usize>,
    counted: Trigger,
    try_again: Trigger,
}

impl Failures {
    fn count(self, change: fn(usize) -> usize) {
        self.views.try_update_value(|views| *views = change(*views));
        self.counted.notify();
    }
}

/// The page has one of these, above every `later!`.
pub fn loading_failures() -> AnyView {
    let failures =
        Failures { views: StoredValue::new(0), counted: Trigger::new(), try_again: Trigger::new() };
    provide_context(failures);
    let has_failures = move || {
        failures.counted.track();
        failures.views.get_value() > 0
    };
    let try_again = move |()| {
        failures.try_again.notify();
        rescue_focus(".top [aria-current=page], .caption a");
    };
    let message = move || {
        any_view! {
            <aside class="warning row not-loaded" aria-label="Not loaded">
                <p role="alert">
                    "Part of the calculator could not be loaded, so some of this page is missing or out of date. If trying \
                    again does not help, reload the page."
                </p>
                <Button label="Try again" on_click=try_again />
            </aside>
        }
    };
    when(has_failures, message)
}

/// For `later!`.
pub fn when_loaded<T: Copy + Send + Sync + 'static>(load: fn() -> Loading<ViewOf<T>>, value: T) -> AnyView {
    let bound = move |view: ViewOf<T>| -> Shared<AnyView> { Arc::new(move || view(value)) };
    after(Arc::new(move || Box::pin(async move { load().await.map(bound) })))
}

fn after(load: Shared<Loading<Shared<AnyView>>>) -> AnyView {
    let failures: Failures = expect_context();
    let view = Arc::new(OnceLock::new());
    let has_arrived = RwSignal::new(false);
    let has_failed = RwSignal::new(false);
    let arrived = view.clone();
    let start = Handler::from(move |()| {
        has_failed.set(false);
        let loading = load();
        let arrived = arrived.clone();
        let mut work: Pin<Box<dyn Future<Output = ()>>> = Box::pin(async move {
            let outcome = loading.await.map(|view| arrived.set(view));
            if outcome.is_ok() { has_arrived } else { has_failed }.try_set(true);
        });
        // A part that is already here is shown in the same step.
        if advance(work.as_mut()).is_pending() {
            spawn_local(work);
        }
    });
    start.run(());
    let stand_in = move |has_failed: bool| match has_failed {
        true => failed(failures, start.clone()),
        false => any_view! { <p class="hint on-its-way" role="status" aria-busy="true">"Loading…"</p> },
    };
    let shown = move |_| match view.get() {
        Some(view) => view(),
        None => keyed(move || has_failed.get(), stand_in.clone()),
    };
    keyed(move || has_arrived.get(), shown)
}

fn failed(failures: Failures, load: Handler) -> AnyView {
    failures.count(|views| views + 1);
    on_cleanup(move || failures.count(|views| views - 1));
    let is_first_run = StoredValue::new(true);
    effect(move || {
        failures.try_again.track();
        if !std::mem::take(&mut *is_first_run.write_value()) {
            load.run(());
        }
    });
    any_view! { <p class="hint missing">"This could not be loaded."</p> }
}
