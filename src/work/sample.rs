//! The items being sized.

use std::cell::OnceCell;

use super::store::Store;
use crate::import::File;
use crate::import::items::{self, ItemError, Items, Notation};
use crate::link::page::{NOTATIONS, Page};
use crate::text::{name_of, named};

const EXAMPLE: &str = include_str!("example_item.json");
/// A text box that holds more than this is slow to show and to type in.
const MOST_IN_BOX: usize = 200_000;
/// In bytes. An address grows by up to three times this.
const MOST_IN_LINK: usize = 2_000;
/// A browser stores little more than twice this for one tab.
const MOST_KEPT: usize = 2_000_000;
const KEY: &str = "items";

pub struct Sample {
    pub text: String,
    /// The user's choice, where the text fits both notations.
    notation: Option<Notation>,
    /// The names of files that are too large for the text box.
    pub large: Option<String>,
    read: OnceCell<Result<Items, ItemError>>,
    is_from_link: bool,
}

impl PartialEq for Sample {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (&self.text, self.notation) == (&other.text, other.notation)
    }
}

impl Sample {
    fn new(text: String, notation: Option<Notation>, large: Option<String>) -> Self {
        Self { text, notation, large, read: OnceCell::new(), is_from_link: false }
    }

    /// The text is read when it is first shown, so the other views do not load the reader.
    pub fn read(&self) -> &Result<Items, ItemError> {
        self.read.get_or_init(|| {
            let chosen = self.notation.and_then(|notation| items::read(&self.text, Some(notation)).ok());
            chosen.filter(|items| items.other.is_some()).map_or_else(|| items::read(&self.text, None), Ok)
        })
    }

    /// A choice of notation lasts for as long as the text leaves one.
    fn settled(mut self) -> Self {
        let is_chosen = |notation: &Notation| {
            self.read().as_ref().is_ok_and(|items| items.notation == *notation && items.other.is_some())
        };
        self.notation = self.notation.filter(is_chosen);
        self
    }

    pub fn with_text(&self, text: String) -> Self {
        Self::new(text, self.notation, None).settled()
    }

    pub fn in_notation(&self, notation: Notation) -> Self {
        Self::new(self.text.clone(), Some(notation), self.large.clone()).settled()
    }

    /// Takes the items of all the files as one sample.
    pub(super) fn of_files(files: &[File]) -> Result<Self, String> {
        let names = files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(", ");
        let text = files.iter().map(|file| file.text.as_str()).collect::<Vec<_>>().join("\n");
        let large = (text.len() > MOST_IN_BOX).then(|| names.clone());
        let sample = Self::new(text, None, large);
        if let Some(error) = sample.read().as_ref().err().filter(|error| error.other_notation().is_none()) {
            // A line's number means something only within its own file.
            let own = |file: &File| Some(format!("{}: {}", file.name, items::read(&file.text, None).err()?));
            let culprit = if files.len() > 1 { files.iter().find_map(own) } else { None };
            return Err(culprit.unwrap_or_else(|| format!("{names}: {error}")));
        }
        Ok(sample)
    }

    pub fn is_example(&self) -> bool {
        self.text == EXAMPLE
    }

    pub fn fits_in_link(&self) -> bool {
        self.text.len() <= MOST_IN_LINK
    }

    pub fn survives_reload(&self) -> bool {
        self.text.len() <= MOST_KEPT
    }

    /// Takes the item out of a link's page, if it has one.
    pub(super) fn take_from(page: &mut Page) -> Option<Self> {
        let notation = page.notation.take();
        Some(Self { is_from_link: true, ..Self::new(page.item.take()?, notation, None) })
    }

    pub(super) fn put_in(&self, page: &mut Page) {
        if self.fits_in_link() && !self.is_example() {
            page.item = Some(self.text.clone());
            page.notation = self.notation;
        }
    }

    pub(super) fn example() -> Self {
        Self::new(EXAMPLE.to_owned(), None, None)
    }

    /// Stored as a line with the notation, a line with the names of large files, and the text.
    pub(super) fn keep(&self, store: &dyn Store) {
        // A link can be opened again, but long items have only this copy.
        if self.is_from_link && store.get(KEY).is_some_and(|kept| kept.len() > MOST_IN_LINK) {
            return;
        }
        let notation = self.notation.map_or("", |notation| name_of(NOTATIONS, notation));
        let large = self.large.as_deref().unwrap_or_default().replace('\n', " ");
        // Items that cannot be kept must not come back as the ones before them.
        store.remove(KEY);
        if self.survives_reload() && !self.is_example() {
            let _ = store.set(KEY, &[notation, &large, &self.text].join("\n"));
        }
    }

    pub(super) fn kept(store: &dyn Store) -> Option<Self> {
        let stored = store.get(KEY)?;
        let (notation, rest) = stored.split_once('\n')?;
        let (large, text) = rest.split_once('\n')?;
        let large = (!large.is_empty()).then(|| large.to_owned());
        Some(Self::new(text.to_owned(), named(NOTATIONS, notation), large))
    }
}
