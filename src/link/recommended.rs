//! The recommended setup as the keys of a link.

use super::settings::{self, ActionKey, Key};
use crate::calc::{Action, Days, Mode, Plan, PolicySettings, Scenario};
use crate::text::calendar::day_names;

/// The name of the figure that holds them.
pub const FIGURE: &str = "recommended";

/// Added to the scenario's link, they make the recommended capacity, policy or warm throughput the user's own.
/// They start with `replace=yes` if the scenario has its own value for any of them.
/// There are none for plain on-demand, and none for a table that should stay as it is.
pub fn keys(plan: &Plan) -> String {
    let winner = plan.winner();
    if plan.advice.keeps_today || winner.mode == Mode::OnDemand {
        return String::new();
    }
    let own = &plan.scenario;
    let mut bare = own.clone();
    for lane in plan.demand.lanes() {
        bare.policy_mut(lane).map(std::mem::take::<PolicySettings>);
    }
    let mut pinned = own.clone();
    winner.trial.setup.pin(&mut pinned, &plan.known_lanes());
    for lane in plan.demand.lanes() {
        // A link cannot take an action away, so each that is left over is given no bounds.
        let had = own.policy_of(lane).map_or(0, |policy| policy.schedule.len());
        let Some(PolicySettings { schedule, .. }) = pinned.policy_mut(lane) else { continue };
        schedule.resize(had.max(schedule.len()), Action::default());
    }
    let mut recommended = bare.clone();
    winner.trial.setup.pin(&mut recommended, &plan.known_lanes());
    let mut replaces = false;
    let pair = |key: Key| {
        let value =
            |scenario: &Scenario| settings::get(scenario, key).filter(|value| !is_default(key, value));
        let is_needed = value(&recommended) != value(&bare) || value(&pinned) != value(own);
        replaces |= is_needed && value(own) != value(&bare);
        is_needed.then(|| format!("{key}={}", settings::get(&pinned, key).unwrap_or_default()))
    };
    let keys = Key::all(&pinned).into_iter().filter_map(pair).collect::<Vec<_>>().join("&");
    if replaces { format!("{}=yes&{keys}", super::REPLACE) } else { keys }
}

fn is_default(key: Key, value: &str) -> bool {
    value.is_empty() || matches!(key, Key::Action(_, _, ActionKey::Days)) && value == day_names(Days::ALL)
}
