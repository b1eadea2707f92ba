//! From a complete setup back to the settings that give it.

use super::policy::{Policy, PolicySettings, Setup};
use super::scenario::Scenario;
use super::schedule::Action;
use crate::calc::lane::Lane;

impl Setup {
    /// The scheduled actions of every lane.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let policies = if let Self::AutoScaling(policies) = self { Some(policies.pairs()) } else { None };
        policies.into_iter().flatten().flat_map(|pair| pair.read.schedule.iter().chain(&pair.write.schedule))
    }

    pub fn has_one_off_actions(&self) -> bool {
        self.actions().any(|action| action.once.is_some())
    }

    pub fn schedules_a_minimum(&self) -> bool {
        self.actions().any(|action| action.min.is_some())
    }

    /// Makes this the user's own setup for these lanes.
    pub fn pin(&self, scenario: &mut Scenario, lanes: &[Lane]) {
        for &lane in lanes {
            let Some(settings) = scenario.policy_mut(lane) else { continue };
            match self {
                Self::OnDemand(limits) => {
                    settings.warm = limits[lane].warm;
                    settings.on_demand_max = limits[lane].max;
                }
                Self::Fixed(capacity) => settings.fixed = Some(capacity[lane]),
                Self::AutoScaling(policies) => pin_policy(&policies[lane], settings),
            }
        }
    }
}

fn pin_policy(policy: &Policy, settings: &mut PolicySettings) {
    // An action that ends a peak follows the minimum, so that a later change to the minimum has its effect.
    let following = |&action: &Action| {
        if action.min == Some(policy.min) {
            Action { min: None, restores_min: true, ..action }
        } else {
            action
        }
    };
    settings.target = Some(policy.target);
    settings.min = Some(policy.min);
    settings.max = Some(policy.max);
    settings.schedule = policy.schedule.iter().map(following).collect();
}
