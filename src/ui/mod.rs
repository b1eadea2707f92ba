//! The page: Leptos components, a folder per view.

pub mod app;
mod browser;
pub mod calculate;
mod embed;
mod export;
pub mod form;
mod import;
pub mod item_size;
pub mod kit;
mod learn;
mod saved;
mod share;
mod shell;
pub mod simulate;
mod work;

use leptos::prelude::*;

pub fn start() {
    console_error_panic_hook::set_once();
    mount_to_body(|| {
        work::begin();
        item_size::provide();
        import::provide();
        view! { <shell::Shell /> }
    });
}
