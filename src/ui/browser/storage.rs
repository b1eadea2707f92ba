//! `localStorage`, under the app's own prefix.

use gloo_storage::{LocalStorage, Storage as _};
use leptos::prelude::window;
use web_sys::Storage;

const PREFIX: &str = "dynamodb-capacity/";
/// No browser stores more for one site, so a longer text need not be tried.
pub const MOST_LETTERS: usize = 5 << 20;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum StorageError {
    #[error("This browser does not let the page save anything.")]
    Denied,
    #[error(
        "It does not fit in this browser's storage. Deleting scenarios or earlier work under Saved makes room."
    )]
    Full,
}

/// gloo-storage panics where storage is denied, so ask first.
fn local() -> Result<Storage, StorageError> {
    window().local_storage().ok().flatten().map(|_| LocalStorage::raw()).ok_or(StorageError::Denied)
}

pub fn is_denied() -> bool {
    local().is_err()
}

pub fn get(key: &str) -> Option<String> {
    local().ok()?.get_item(&[PREFIX, key].concat()).ok()?
}

/// If this fails, what the key held before is still there.
pub fn set(key: &str, text: &str) -> Result<(), StorageError> {
    local()?.set_item(&[PREFIX, key].concat(), text).map_err(|_| StorageError::Full)
}

pub fn remove(key: &str) {
    if let Ok(storage) = local() {
        let _ = storage.remove_item(&[PREFIX, key].concat());
    }
}

pub fn keys() -> Vec<String> {
    let Ok(storage) = local() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?);
    keys.filter_map(|key| Some(key.strip_prefix(PREFIX)?.to_owned())).collect()
}

/// Leaves a note for this tab's next page load, and returns the note that was there.
pub fn swap_note(note: &str) -> Option<String> {
    let storage = window().session_storage().ok()??;
    let earlier = storage.get_item(PREFIX).ok()?;
    storage.set_item(PREFIX, note).ok().and(earlier)
}
