//! `localStorage` and `sessionStorage`, under the app's own prefix.

use std::cell::RefCell;

use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::Storage;

use crate::work::{Store, StoreError};

const PREFIX: &str = "dynamodb-capacity/";

#[derive(Clone, Copy)]
pub enum Browser {
    AllTabs,
    ThisTab,
}

impl Browser {
    fn storage(self) -> Result<Storage, StoreError> {
        let storage = match self {
            Self::AllTabs => window().local_storage(),
            Self::ThisTab => window().session_storage(),
        };
        storage.ok().flatten().ok_or(StoreError::Denied)
    }

    /// The text, not yet copied out of JavaScript.
    fn stored(self, key: &str) -> Option<JsValue> {
        let storage: RawStorage = self.storage().ok()?.unchecked_into();
        storage.get_item(&[PREFIX, key].concat()).ok().filter(JsValue::is_string)
    }

    pub fn is_denied(self) -> bool {
        self.storage().is_err()
    }
}

// Unlike those of `web_sys`, these leave the text in JavaScript.
#[wasm_bindgen]
extern "C" {
    type RawStorage;
    #[wasm_bindgen(method, catch, js_name = getItem)]
    fn get_item(this: &RawStorage, key: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = setItem)]
    fn set_item(this: &RawStorage, key: &str, text: &JsValue) -> Result<(), JsValue>;
}

/// A text with a trace takes milliseconds to copy into the wasm, and one save reads it several times.
const LONG: usize = 100_000;

thread_local! {
    /// The latest two, each with its copy. They are found by their content, so they cannot be out of date.
    static LONG_TEXTS: RefCell<Vec<(JsValue, String)>> = const { RefCell::new(Vec::new()) };
}

fn remember(stored: &JsValue, text: &str) {
    if text.len() >= LONG {
        LONG_TEXTS.with_borrow_mut(|known| {
            known.truncate(1);
            known.insert(0, (stored.clone(), text.to_owned()));
        });
    }
}

impl Store for Browser {
    fn get(&self, key: &str) -> Option<String> {
        let stored = self.stored(key)?;
        let known =
            LONG_TEXTS.with_borrow(|known| Some(known.iter().find(|(raw, _)| *raw == stored)?.1.clone()));
        known.or_else(|| stored.as_string().inspect(|text| remember(&stored, text)))
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StoreError> {
        let storage: RawStorage = self.storage()?.unchecked_into();
        let raw = JsValue::from_str(text);
        storage.set_item(&[PREFIX, key].concat(), &raw).map_err(|_| StoreError::Full)?;
        remember(&raw, text);
        Ok(())
    }

    fn remove(&self, key: &str) {
        if let Ok(storage) = self.storage() {
            let _ = storage.remove_item(&[PREFIX, key].concat());
        }
    }

    fn keys(&self) -> Vec<String> {
        let Ok(storage) = self.storage() else { return Vec::new() };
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
