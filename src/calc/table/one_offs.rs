//! Which of a real table's one-off actions are for the scenario's sale.

use super::policy::Live;
use super::scenario::Scenario;
use super::schedule::{Action, ONCE_DAYS, OneOff};
use crate::calc::lane::Lane;
use crate::calc::traffic::shape::ShapeKind;

/// An action this many days from the sale may be the other half of a pair around it.
const RELATED_DAYS: i64 = 14;

impl Live {
    /// With the one-offs of a sale on this date in its schedule, so that they are simulated, and replaced with it.
    /// It takes all that are near the sale or none, since a raise without its end would be billed for weeks.
    fn around_sale(mut self, sale_date: i64) -> Self {
        let near = || self.one_offs.iter().filter(|each| (each.date - sale_date).abs() <= RELATED_DAYS);
        if near().all(|each| ONCE_DAYS.contains(&(each.date - sale_date))) {
            for &OneOff { ref name, date, minute, min, max } in near() {
                let action = Action { once: Some(date - sale_date), minute, min, max, ..Action::default() };
                let schedule = self.schedule.get_or_insert_default();
                if !schedule.contains(&action) {
                    schedule.push(action);
                }
                self.other_actions.retain(|other| other != name);
            }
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
