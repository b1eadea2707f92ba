//! Results by topic. A tab never saves its own totals: it adds its new answers to whatever is stored
//! at that moment, so two tabs cannot undo each other's work.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::stored::{self, StoredError, VERSION};
use super::topic::Topic;
use crate::calc::Percent;

/// A topic is judged on this many latest answers, so that early mistakes wear off.
const RECENT: usize = 8;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Tally {
    pub answered: u64,
    /// Whether each of the latest answers was right, oldest first.
    pub recent: Vec<bool>,
    pub right: u64,
}

impl Tally {
    /// Of the latest answers. `None` for a topic not yet tried.
    pub fn percent(&self) -> Option<Percent> {
        let count = self.recent.len();
        (count > 0).then(|| Percent::share((count - self.missed()) as f64, count as f64))
    }

    /// More than a third of the latest answers were wrong.
    pub fn is_weak(&self) -> bool {
        3 * self.missed() > self.recent.len()
    }

    /// Its chances of being drawn: from 2 when mastered, through 5 when new, to 8.
    pub(super) fn weight(&self) -> usize {
        2 + 7 * (self.missed() + 1) / (self.recent.len() + 2)
    }

    fn missed(&self) -> usize {
        self.recent.iter().filter(|&&right| !right).count()
    }

    fn add(&mut self, right: bool) {
        self.answered = self.answered.saturating_add(1);
        self.right = self.right.saturating_add(right.into());
        self.recent.push(right);
        self.recent.drain(..self.recent.len().saturating_sub(RECENT));
    }
}

/// An object whose values stay as text, so that a field or topic which a later release has added is kept as it is.
type Fields = BTreeMap<String, Box<RawValue>>;

#[derive(Deserialize)]
struct StoredProgress {
    /// By each topic's key.
    topics: Fields,
}

fn set(fields: &mut Fields, name: &str, value: &impl Serialize) {
    fields.insert(name.to_owned(), to_raw_value(value).expect("stored practice has only strings as keys"));
}

impl StoredProgress {
    fn tally(&self, topic: Topic) -> Result<Tally, StoredError> {
        let Some(text) = self.topics.get(topic.key()) else { return Ok(Tally::default()) };
        let tally = serde_json::from_str::<Option<Tally>>(text.get()).ok().map(Option::unwrap_or_default);
        tally.filter(|tally| tally.right <= tally.answered).ok_or(StoredError::Unreadable)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    saved: [Tally; Topic::ALL.len()],
    unsaved: Vec<(Topic, bool)>,
}

impl Progress {
    pub fn tally(&self, topic: Topic) -> Tally {
        let mut tally = self.saved[topic as usize].clone();
        self.unsaved.iter().filter(|answer| answer.0 == topic).for_each(|answer| tally.add(answer.1));
        tally
    }

    pub fn record(&mut self, topic: Topic, right: bool) {
        self.unsaved.push((topic, right));
    }

    /// Takes in what is `stored` now and, if there are new answers, gives `save` the text to store;
    /// `save` says whether it could. Call it on load, after each answer and when another tab writes.
    /// After an error the new answers still count here, and the next call tries them again.
    pub fn sync(
        &mut self,
        stored: Option<&str>,
        save: &mut dyn FnMut(&str) -> bool,
    ) -> Result<(), StoredError> {
        let empty = format!(r#"{{"topics":{{}},"version":{VERSION}}}"#);
        let text = stored.unwrap_or(&empty);
        let mut stored: StoredProgress = stored::read(text)?;
        let mut saved = Self::default().saved;
        for topic in Topic::ALL {
            saved[topic as usize] = stored.tally(topic)?;
        }
        self.saved = saved;
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let tallies = Topic::ALL.map(|topic| self.tally(topic));
        for (topic, tally) in Topic::ALL.iter().zip(&tallies).filter(|(_, tally)| tally.answered > 0) {
            set(&mut stored.topics, topic.key(), tally);
        }
        let mut fields: Fields = stored::read(text)?;
        set(&mut fields, "topics", &stored.topics);
        if !save(&stored::write(&fields)) {
            return Err(StoredError::Refused);
        }
        *self = Self { saved: tallies, unsaved: Vec::new() };
        Ok(())
    }
}
