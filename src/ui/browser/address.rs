//! The address bar.

use leptos::prelude::{document, window};
use wasm_bindgen::JsValue;

/// Without its `#`. A packaged page carries a link of its own for when the address has none.
pub fn fragment() -> String {
    let hash = window().location().hash().unwrap_or_default();
    match hash.strip_prefix('#') {
        Some(fragment) => fragment.to_owned(),
        None => {
            document().document_element().and_then(|html| html.get_attribute("data-link")).unwrap_or_default()
        }
    }
}

/// This page's whole address with another fragment.
pub fn with_fragment(fragment: &str) -> String {
    let address = window().location().href().unwrap_or_default();
    format!("{}#{fragment}", address.split('#').next().unwrap_or_default())
}

/// Adds no history entry, and fires no `hashchange`.
pub fn replace(fragment: &str) {
    if let Ok(history) = window().history() {
        // A sandbox may refuse. The page works the same without its address.
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&with_fragment(fragment)));
    }
}

/// Adds a history entry, except in a frame, where it would join the host's history.
pub fn push() {
    if window().parent().is_ok_and(|parent| parent == Some(window())) {
        let _ = window().history().and_then(|history| history.push_state(&JsValue::NULL, ""));
    }
}
