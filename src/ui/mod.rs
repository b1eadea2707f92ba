//! The page. `shell` puts the views together, and no view imports another. Below the views are
//! `cards` (parts that several views share), `state`, `kit` and `browser`, in that order.

mod browser;
pub mod calculate;
pub mod cards;
mod export;
mod import;
mod item_size;
mod kit;
mod learn;
mod saved;
mod share;
mod shell;
mod simulate;
pub mod state;

use leptos::prelude::*;

pub fn start() {
    console_error_panic_hook::set_once();
    mount_to_body(|| {
        state::provide();
        view! { <shell::Shell /> }
    });
}
