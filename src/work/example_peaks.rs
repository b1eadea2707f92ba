//! An example's peak rates, which give way when the user types a usual rate over the example.
//!
//! An exam question has no peak, so one that stayed would turn its answer into another. The peaks of a link, a file or a
//! saved scenario are their author's own, and so is a peak that the user has typed, shaped or brought back. Those stay.

use super::store::Store;
use crate::calc::Scenario;
use crate::link;
use crate::link::settings::{self, Key, OperationKey};

const KEY: &str = "example-peaks";

#[derive(Clone, Default, PartialEq)]
pub struct ExamplePeaks {
    /// Each peak that is still the example's, with its value as a link writes it.
    peaks: Vec<(Key, String)>,
    /// The field that they gave way to. Until then they are in the scenario.
    gave_way_to: Option<Key>,
}

fn peak_of(operation: usize) -> Key {
    Key::Operation(operation, OperationKey::Peak)
}

impl ExamplePeaks {
    pub(super) fn of(example: &Scenario) -> Self {
        let peak = |key: Key| Some((key, settings::get(example, key).filter(|value| !value.is_empty())?));
        let keys = (1..=example.workload.operations.len()).map(peak_of);
        Self { peaks: keys.filter_map(peak).collect(), gave_way_to: None }
    }

    /// The field beside which to say that they have gone, for as long as they can be brought back.
    pub fn gave_way_to(&self) -> Option<Key> {
        self.gave_way_to
    }

    /// The user has typed in this field. `is_taken` is false if the text was refused.
    pub(super) fn typed(&mut self, key: Key, is_taken: bool, scenario: &mut Scenario) {
        match (key.unaliased(), self.gave_way_to) {
            (Key::Operation(_, OperationKey::Peak), Some(_)) => *self = Self::default(),
            (peak @ Key::Operation(_, OperationKey::Peak), None) => self.peaks.retain(|each| each.0 != peak),
            (Key::Operation(number, OperationKey::Rate), None) if is_taken => {
                // An opened file may have replaced some.
                self.peaks.retain(|(peak, value)| settings::get(scenario, *peak).as_ref() == Some(value));
                // They go together. A question's write rate may be the example's, and then nobody types it.
                if self.peaks.iter().any(|each| each.0 == peak_of(number)) {
                    self.peaks.iter().for_each(|(peak, _)| drop(settings::set(scenario, *peak, "")));
                    self.gave_way_to = Some(key);
                }
            }
            _ => {}
        }
    }

    /// Follows any edit. To change when the peak comes is to adopt it, and a removal renumbers the operations.
    pub(super) fn follow(&mut self, before: &Scenario, after: &Scenario) {
        let is_adopted = self.gave_way_to.is_none() && after.workload.shape != before.workload.shape;
        if is_adopted || after.workload.operations.len() < before.workload.operations.len() {
            *self = Self::default();
        }
    }

    /// From now on they are the user's own.
    pub(super) fn bring_back(&mut self, scenario: &mut Scenario) {
        for (peak, value) in std::mem::take(self).peaks {
            let _ = settings::set(scenario, peak, &value);
        }
    }

    /// A link holds only what is seen, so this is stored beside it: a line for the scenario that it is true of,
    /// one for the field that the peaks gave way to, and one for each peak.
    pub(super) fn keep(&self, store: &dyn Store, scenario: &Scenario) {
        if self.peaks.is_empty() {
            return Self::forget(store);
        }
        let field = self.gave_way_to.map(|key| key.to_string()).unwrap_or_default();
        let peaks = String::from_iter(self.peaks.iter().map(|(peak, value)| format!("\n{peak}={value}")));
        let _ = store.set(KEY, &format!("{}\n{field}{peaks}", link::write_settings(scenario)));
    }

    pub(super) fn forget(store: &dyn Store) {
        store.remove(KEY);
    }

    /// What was stored for this very scenario, if anything was.
    pub(super) fn kept(store: &dyn Store, scenario: &Scenario) -> Option<Self> {
        let text = store.get(KEY)?;
        let mut lines = text.split('\n');
        lines.next().filter(|&written| written == link::write_settings(scenario))?;
        let gave_way_to = lines.next()?.parse().ok();
        let peak = |line: &str| {
            let (peak, value) = line.split_once('=')?;
            Some((peak.parse().ok()?, value.to_owned()))
        };
        Some(Self { peaks: lines.filter_map(peak).collect(), gave_way_to })
    }
}
