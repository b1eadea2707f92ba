//! The items being sized. They outlive the view, so a visit to another one loses nothing.

use std::sync::Arc;

use leptos::prelude::*;

use crate::import::File;
use crate::import::items::{self, ItemError, Items, Notation};
use crate::ui::kit::Handler;

const EXAMPLE: &str = include_str!("example_item.json");

/// A text box that holds more than this is slow to show and to type in.
const MOST_IN_BOX: usize = 200_000;

#[derive(Clone, Copy)]
pub struct Sample {
    text: StoredValue<Arc<String>>,
    /// The user's choice of notation.
    notation: StoredValue<Option<Notation>>,
    /// The names of files that are too large for the text box.
    pub large: RwSignal<Option<String>>,
    pub read: RwSignal<Result<Items, ItemError>>,
    /// Fires when the text changes other than by typing.
    replaced: Trigger,
}

pub fn provide() {
    provide_context(Sample {
        text: StoredValue::new(Arc::new(EXAMPLE.to_owned())),
        notation: StoredValue::new(None),
        large: RwSignal::new(None),
        read: RwSignal::new(items::read(EXAMPLE, None)),
        replaced: Trigger::new(),
    });
}

pub fn sample() -> Sample {
    expect_context()
}

impl Sample {
    pub fn text_for_box(self) -> String {
        self.replaced.track();
        if self.large.read_untracked().is_some() { String::new() } else { self.text.read_value().to_string() }
    }

    pub fn is_example(self) -> bool {
        self.read.track();
        self.text.read_value().as_str() == EXAMPLE
    }

    pub fn set_text(self, text: String) {
        self.text.set_value(Arc::new(text));
        self.large.set(None);
        self.read_as(self.notation.get_value());
    }

    /// A choice of notation lasts for as long as the text leaves one.
    pub fn read_as(self, notation: Option<Notation>) {
        let text = self.text.read_value();
        let chosen = items::read(&text, notation);
        let lasts = notation.is_none() || chosen.as_ref().is_ok_and(|items| items.other.is_some());
        self.notation.set_value(notation.filter(|_| lasts));
        self.read.set(if lasts { chosen } else { items::read(&text, None) });
    }

    /// What puts the sample back as it is now.
    pub fn restorer(self) -> Handler {
        let text = self.text.get_value();
        let notation = self.notation.get_value();
        let large = self.large.get_untracked();
        Handler::from(move |()| {
            if !Arc::ptr_eq(&text, &self.text.read_value()) {
                self.text.set_value(text.clone());
                self.large.set(large.clone());
                self.read_as(notation);
                self.replaced.notify();
            }
        })
    }

    /// Takes the items of all the files as one sample. If one cannot be read, nothing changes.
    pub fn open(self, files: Vec<File>) -> Result<(), String> {
        let names = files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(", ");
        let text = files.iter().map(|file| file.text.as_str()).collect::<Vec<_>>().join("\n");
        let read = items::read(&text, None);
        if let Some(error) = read.as_ref().err().filter(|error| error.other_notation().is_none()) {
            // A line's number means something only within its own file.
            let own = |file: &File| Some(format!("{}: {}", file.name, items::read(&file.text, None).err()?));
            let culprit = if files.len() > 1 { files.iter().find_map(own) } else { None };
            return Err(culprit.unwrap_or_else(|| format!("{names}: {error}")));
        }
        self.large.set((text.len() > MOST_IN_BOX).then_some(names));
        self.text.set_value(Arc::new(text));
        self.notation.set_value(None);
        self.read.set(read);
        self.replaced.notify();
        Ok(())
    }
}
