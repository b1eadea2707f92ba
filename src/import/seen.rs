//! Finds repeats in a long list. Every such search uses this one type, since each kind of hash table adds to the wasm.

use std::collections::HashMap;

#[derive(Default)]
pub struct Seen(HashMap<String, usize>);

impl Seen {
    /// Notes the text. If it has come before, returns its position among the distinct texts.
    pub fn note(&mut self, text: &str) -> Option<usize> {
        let position = self.0.get(text).copied();
        if position.is_none() {
            self.0.insert(text.to_owned(), self.0.len());
        }
        position
    }
}
