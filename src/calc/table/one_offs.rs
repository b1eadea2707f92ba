//! Which of a real table's one-off actions are for the scenario's sale.

use std::cmp::Ordering;

use super::policy::Live;
use super::scenario::Scenario;
use super::schedule::{Action, ONCE_DAYS, OneOff};
use crate::calc::lane::Lane;
use crate::calc::traffic::shape::ShapeKind;

impl OneOff {
    /// As it runs around a sale on this date. `None` if it is too far from it to be simulated.
    pub fn around(&self, sale_date: i64) -> Option<Action> {
        let Self { date, minute, min, max, .. } = *self;
        let days = Some(date - sale_date).filter(|days| ONCE_DAYS.contains(days))?;
        Some(Action { once: Some(days), minute, min, max, ..Action::default() })
    }

    /// By their minimums, or else by their maximums.
    fn against(&self, earlier: &Self) -> Ordering {
        let bounds = self.min.zip(earlier.min).or(self.max.zip(earlier.max));
        bounds.map_or(Ordering::Equal, |(own, earlier)| own.cmp(&earlier))
    }
}

/// The actions for one event raise capacity and then lower it. The next raise starts another event.
fn events(one_offs: &[OneOff]) -> impl Iterator<Item = &[OneOff]> {
    let mut has_fallen = false;
    one_offs.chunk_by(move |earlier, next| {
        let change = next.against(earlier);
        let is_another = has_fallen && change.is_gt();
        has_fallen = !is_another && (has_fallen || change.is_lt());
        !is_another
    })
}

impl Live {
    /// With the one-offs of a sale on this date in its schedule, so that they are simulated, and replaced with it.
    /// An event is taken whole or not at all, so that a raise never loses its end.
    fn around_sale(mut self, sale_date: i64) -> Self {
        let is_the_sales = |event: &&[OneOff]| {
            event[0].date <= sale_date && event.iter().all(|each| each.around(sale_date).is_some())
        };
        for each in events(&self.one_offs).filter(is_the_sales).flatten() {
            let schedule = self.schedule.get_or_insert_default();
            schedule.extend(each.around(sale_date).filter(|action| !schedule.contains(action)));
            self.other_actions.retain(|other| *other != each.name);
        }
        self
    }
}

impl Scenario {
    /// What the table has today, as it is simulated and as an export changes it.
    pub fn live(&self, lane: Lane) -> Live {
        let live = self.policy_of(lane).map(|own| own.live.clone()).unwrap_or_default();
        let shape = &self.workload.shape;
        match shape.sale_date {
            Some(date) if shape.kind == ShapeKind::Sale && self.workload.trace.is_none() => {
                live.around_sale(date)
            }
            _ => live,
        }
    }
}
