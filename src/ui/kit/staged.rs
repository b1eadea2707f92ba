//! Spreads the building of a screen over several tasks.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::sync::Arc;

use leptos::prelude::*;

use super::flow::{Shared, keyed};
use crate::ui::browser::slices::in_next_task;

thread_local! {
    static BUILT_BEFORE: RefCell<Vec<TypeId>> = const { RefCell::new(Vec::new()) };
    static IS_WHOLE_PAGE_WANTED: Cell<bool> = const { Cell::new(false) };
}

/// The browser compiles code when it first runs, so a view is slow to build only once. That time, it gets a task of its own.
pub fn staged<F: Fn() -> AnyView + Send + Sync + 'static>(render: F) -> AnyView {
    fn boxed(view: TypeId, render: Shared<AnyView>) -> AnyView {
        if BUILT_BEFORE.with_borrow(|built| built.contains(&view)) {
            return render();
        }
        BUILT_BEFORE.with_borrow_mut(|built| built.push(view));
        in_own_task(render)
    }
    boxed(TypeId::of::<F>(), Arc::new(render))
}

/// For a view below the first screen, which nobody sees arrive. It always gets a task of its own.
pub fn out_of_sight(render: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    in_own_task(Arc::new(render))
}

/// For Back and Forward: the browser can return to a place only on a page that has its full height.
pub fn build_whole_in_this_task() {
    IS_WHOLE_PAGE_WANTED.set(true);
    in_next_task(|| IS_WHOLE_PAGE_WANTED.set(false));
}

fn in_own_task(render: Shared<AnyView>) -> AnyView {
    if IS_WHOLE_PAGE_WANTED.get() {
        return render();
    }
    let has_turn = RwSignal::new(false);
    in_next_task(move || _ = has_turn.try_set(true));
    keyed(move || has_turn.get(), move |has_turn| if has_turn { render() } else { being_built() })
}

/// `scripts/loader.js` shows the app once none of these is left.
pub fn being_built() -> AnyView {
    any_view! { <div class="being-built" aria-busy="true" hidden=true></div> }
}
