//! What was read, above the answer that follows from it.

use leptos::prelude::*;

use super::opener::applied;
use crate::ui::kit::*;
use crate::ui::state::{app, imports};

pub fn receipt() -> AnyView {
    let app = app();
    let imports = imports();
    let read = memo(move || applied(app));
    let words = move || {
        let Some(read) = read.get() else { return ().into_any() };
        any_view! { <p><strong>"Your files are open. "</strong>{read.overview.join(" ")}</p>{list("notes", read.notes)} }
    };
    let dismiss = move |()| {
        imports.is_dismissed.set(true);
        super::focus_open_file();
    };
    any_view! {
        <section class="card receipt" aria-label="What was read">
            <div>{live(words)}</div>
            <div class="buttons">
                <Button label="Review or add files" on_click=move |()| imports.is_open.set(true) />
                <Button label="Hide" name="Hide what was read" on_click=dismiss />
            </div>
        </section>
    }
}
