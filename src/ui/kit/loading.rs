//! What stands in a view's place while its part of the wasm is on the way, or if it does not come.

use std::pin::Pin;
use std::sync::{Arc, OnceLock};

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::SplitLoaderError;

use super::flow::Shared;
use super::*;
use crate::calc::advance;
use crate::ui::browser::focus::show_soon;

type ViewOf<T> = fn(T) -> AnyView;
type Loading<T> = Pin<Box<dyn Future<Output = Result<T, SplitLoaderError>>>>;

/// For `later!`.
pub fn when_loaded<T: Copy + Send + Sync + 'static>(load: fn() -> Loading<ViewOf<T>>, value: T) -> AnyView {
    let bound = move |view: ViewOf<T>| -> Shared<AnyView> { Arc::new(move || view(value)) };
    after(Arc::new(move || Box::pin(async move { load().await.map(bound) })))
}

fn after(load: Shared<Loading<Shared<AnyView>>>) -> AnyView {
    let view = Arc::new(OnceLock::new());
    let is_waiting = RwSignal::new(true);
    let arrived = view.clone();
    let start = Handler::from(move |()| {
        let loading = load();
        let arrived = arrived.clone();
        is_waiting.set(true);
        let mut work: Pin<Box<dyn Future<Output = ()>>> = Box::pin(async move {
            let _ = loading.await.map(|view| arrived.set(view));
            is_waiting.try_set(false);
        });
        // A part that is already here is shown in the same step.
        if advance(work.as_mut()).is_pending() {
            spawn_local(work);
        }
    });
    start.run(());
    let shown = move |is_waiting: bool| match view.get() {
        _ if is_waiting => {
            any_view! { <p class="hint on-its-way" role="status" aria-busy="true">"Loading…"</p> }
        }
        Some(view) => view(),
        None => failure(start.clone()),
    };
    keyed(move || is_waiting.get(), shown)
}

fn failure(try_again: Handler) -> AnyView {
    show_soon(".not-loaded");
    any_view! {
        <div class="warning row not-loaded">
            <p role="alert">
                "This part of the calculator could not be loaded. Your work is not affected. Check your connection and try \
                again. If it still fails, the calculator may have been updated, so reload the page."
            </p>
            <Button label="Try again" on_click=try_again />
        </div>
    }
}
