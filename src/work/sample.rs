//! The items being sized.

use std::cell::OnceCell;

use super::store::Store;
use crate::calc::finish;
use crate::import::items::{self, ItemError, Items, Notation};
use crate::import::{File, Progress};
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
        self.read.get_or_init(|| finish(self.measure(Progress::UNSEEN)))
    }

    /// For a text that may be too long to read all at once.
    async fn read_ahead(self, progress: Progress<'_>) -> Self {
        Self { read: self.measure(progress).await.into(), ..self }
    }

    async fn measure(&self, progress: Progress<'_>) -> Result<Items, ItemError> {
        if self.notation.is_some()
            && let Ok(items @ Items { other: Some(_), .. }) =
                items::read_in_slices(&self.text, self.notation, progress).await
        {
            return Ok(items);
        }
        items::read_in_slices(&self.text, None, progress).await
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

    pub async fn in_notation(&self, notation: Notation, progress: Progress<'_>) -> Self {
        Self::new(self.text.clone(), Some(notation), self.large.clone()).read_ahead(progress).await.settled()
    }

    /// Takes the items of all the files as one sample, unless one of them cannot be read.
    pub async fn of_files(mut files: Vec<File>, progress: Progress<'_>) -> Result<Self, String> {
        let names = files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(", ");
        let text = match files.len() {
            1 => files.remove(0).text,
            _ => files.iter().map(|file| file.text.as_str()).collect::<Vec<_>>().join("\n"),
        };
        let large = (text.len() > MOST_IN_BOX).then(|| names.clone());
        let sample = Self::new(text, None, large).read_ahead(progress).await;
        if let Some(error) = sample.read().as_ref().err().filter(|error| error.other_notation().is_none()) {
            // A line's number means something only within its own file.
            for File { name, text } in &files {
                items::read_in_slices(text, None, progress).await.map_err(|own| format!("{name}: {own}"))?;
            }
            return Err(format!("{names}: {error}"));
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
