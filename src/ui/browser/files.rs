//! Text on its way out of the page: downloads and the clipboard.

use std::time::Duration;

use gloo_file::{Blob, ObjectUrl};
use leptos::prelude::{document, set_timeout, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlAnchorElement;

/// The title becomes the file's name.
pub fn download(title: &str, extension: &str, text: &str) {
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.take(10).collect::<Vec<_>>().join("-");
    let address = ObjectUrl::from(Blob::new_with_options(text.as_bytes(), Some("application/octet-stream")));
    if let Ok(link) = document().create_element("a") {
        let link: HtmlAnchorElement = link.unchecked_into();
        link.set_href(&address);
        link.set_download(&format!("{}.{extension}", if name.is_empty() { "scenario" } else { &name }));
        link.click();
    }
    // The browser reads the address after this function returns.
    set_timeout(move || drop(address), Duration::from_secs(10));
}

/// Whether the browser allowed it.
pub async fn copy(text: String) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(&text)).await.is_ok()
}
