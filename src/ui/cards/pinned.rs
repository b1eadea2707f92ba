//! Keeps the answer at the top of the window once its card has scrolled away.

use leptos::prelude::*;

use crate::ui::browser::listen;
use crate::ui::kit::*;

/// In pixels from the top of the window. With less of the headline than this, its cost cannot be read.
const LEAST_IN_SIGHT: f64 = 30.0;

pub fn pinned(answer: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let is_away = RwSignal::new(false);
    let follow = move |_| {
        let headline = document().query_selector(".verdict .headline").ok().flatten();
        is_away.set(
            headline.is_some_and(|headline| headline.get_bounding_client_rect().bottom() < LEAST_IN_SIGHT),
        );
    };
    // The page may have been scrolled before the app started, so entering a field checks too.
    for name in ["scroll", "focusin"] {
        listen(name, Box::new(follow));
    }
    when(is_away, move || any_view! { <div class="pinned">{answer()}</div> })
}
