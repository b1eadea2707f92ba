//! Results by topic. A tab never saves its own totals: it adds its new answers to whatever is stored
//! at that moment, so two tabs cannot undo each other's work.

use serde_json::{Value, json};

use super::stored::{self, StoredError, VERSION};
use super::topic::Topic;
use crate::calc::quantity::percent;

/// A topic is judged on this many latest answers, so that early mistakes wear off.
const RECENT: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub right: u64,
    pub answered: u64,
    /// Whether each of the latest answers was right, oldest first.
    pub recent: Vec<bool>,
}

impl Tally {
    /// Of the latest answers. `None` for a topic not yet tried.
    pub fn percent(&self) -> Option<f64> {
        let count = self.recent.len();
        (count > 0).then(|| percent((count - self.missed()) as f64, count as f64))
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

    fn read(value: &Value) -> Option<Self> {
        if value.is_null() {
            return Some(Self::default());
        }
        let recent = value["recent"].as_array()?.iter().map(Value::as_bool).collect::<Option<_>>()?;
        let tally = Self { right: value["right"].as_u64()?, answered: value["answered"].as_u64()?, recent };
        (tally.right <= tally.answered).then_some(tally)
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
        let mut value = stored.map_or(Ok(json!({ "version": VERSION, "topics": {} })), stored::read)?;
        // Editing the stored value keeps any topic that a later release has added.
        let topics =
            value.get_mut("topics").filter(|topics| topics.is_object()).ok_or(StoredError::Unreadable)?;
        let mut saved = Self::default().saved;
        for topic in Topic::ALL {
            saved[topic as usize] = Tally::read(&topics[topic.key()]).ok_or(StoredError::Unreadable)?;
        }
        self.saved = saved;
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let tallies = Topic::ALL.map(|topic| self.tally(topic));
        for (topic, tally) in Topic::ALL.iter().zip(&tallies).filter(|(_, tally)| tally.answered > 0) {
            topics[topic.key()] =
                json!({ "right": tally.right, "answered": tally.answered, "recent": tally.recent });
        }
        if !save(&value.to_string()) {
            return Err(StoredError::Refused);
        }
        *self = Self { saved: tallies, unsaved: Vec::new() };
        Ok(())
    }
}
