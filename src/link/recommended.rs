//! The recommended setup as the keys of a link.

use super::settings::{self, ActionKey, Key};
use crate::calc::{Days, Mode, Plan, PolicySettings};
use crate::text::calendar::day_names;

/// The name of the figure that holds them.
pub const FIGURE: &str = "recommended";

/// Added to the scenario's link, they make the recommended capacity, policy or warm throughput the user's own.
/// There are none for plain on-demand, and none for a table that should stay as it is.
pub fn keys(plan: &Plan) -> String {
    let winner = plan.winner();
    if plan.advice.keeps_today || winner.mode == Mode::OnDemand {
        return String::new();
    }
    let mut bare = plan.scenario.clone();
    for lane in plan.demand.lanes() {
        bare.policy_mut(lane).map(std::mem::take::<PolicySettings>);
    }
    let mut pinned = bare.clone();
    winner.trial.setup.pin(&mut pinned, &plan.known_lanes());
    let pair = |key: Key| {
        let value = settings::get(&pinned, key).filter(|value| !value.is_empty())?;
        let is_default = match key {
            Key::Action(_, _, ActionKey::Days) => value == day_names(Days::ALL),
            _ => settings::get(&bare, key).as_ref() == Some(&value),
        };
        (!is_default).then(|| format!("{key}={value}"))
    };
    Key::all(&pinned).into_iter().filter_map(pair).collect::<Vec<_>>().join("&")
}
