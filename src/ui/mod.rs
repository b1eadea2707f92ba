//! The page: Leptos components, a folder per view.

use leptos::prelude::*;

pub fn start() {
    console_error_panic_hook::set_once();
    mount_to_body(|| view! { <h1>"DynamoDB Capacity Calculator"</h1> });
}
