//! `localStorage`, under the app's own prefix.

use gloo_storage::{LocalStorage, Storage as _};
use leptos::prelude::window;
use web_sys::Storage;

use crate::work::{Store, StoreError};

const PREFIX: &str = "dynamodb-capacity/";

/// gloo-storage panics where storage is denied, so ask first.
fn local() -> Result<Storage, StoreError> {
    window().local_storage().ok().flatten().map(|_| LocalStorage::raw()).ok_or(StoreError::Denied)
}

pub fn is_denied() -> bool {
    local().is_err()
}

pub struct Browser;

impl Store for Browser {
    fn get(&self, key: &str) -> Option<String> {
        local().ok()?.get_item(&[PREFIX, key].concat()).ok()?
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StoreError> {
        local()?.set_item(&[PREFIX, key].concat(), text).map_err(|_| StoreError::Full)
    }

    fn remove(&self, key: &str) {
        if let Ok(storage) = local() {
            let _ = storage.remove_item(&[PREFIX, key].concat());
        }
    }

    fn keys(&self) -> Vec<String> {
        let Ok(storage) = local() else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?);
        keys.filter_map(|key| Some(key.strip_prefix(PREFIX)?.to_owned())).collect()
    }

    fn now(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn random(&self) -> u32 {
        (js_sys::Math::random() * 1e9) as u32
    }
}

/// Leaves a note for this tab's next page load, and returns the note that was there.
pub fn swap_note(note: &str) -> Option<String> {
    let storage = window().session_storage().ok()??;
    let earlier = storage.get_item(PREFIX).ok()?;
    storage.set_item(PREFIX, note).ok().and(earlier)
}
