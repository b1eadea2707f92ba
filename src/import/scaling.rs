//! The output of `aws application-autoscaling describe-scalable-targets`, `describe-scaling-policies`
//! and `describe-scheduled-actions`. It becomes both the scenario's policy and what the table has today.

use super::cron;
use super::error::{ImportError, short};
use super::json::Object;
use super::label::is_same_name;
use super::scaling_entry::{Entry, List, Scheduled, Setting, entry};
use crate::calc::limits::{ACTIONS, GSIS, LIVE_ACTIONS};
use crate::calc::{
    Action, Current, Direction, Index, IndexKind, Lane, Live, PolicySettings, Resource, Scenario, TARGETS,
};
use crate::text;
use crate::text::number::{counted, number};

const LEFT_OVER: &str =
    "The table is on-demand, so its auto scaling is left over from before, and is not simulated.";

impl List {
    /// Drops what an earlier list of this kind said of the lane. Returns a note if nothing takes its place.
    fn make_room(self, scaling: &mut PolicySettings, lane: Lane, named: &[Lane]) -> Option<String> {
        // A list may have been fetched for one resource alone, so what is known of another stays.
        if !named.is_empty() && named.iter().all(|other| other.resource != lane.resource) {
            return None;
        }
        let is_replaced = named.contains(&lane);
        let live = &mut scaling.live;
        let note = (!is_replaced && self.is_in(live)).then(|| self.forgotten());
        match self {
            Self::Targets => (live.min, live.max) = (None, None),
            Self::Policies => {
                (live.target, live.scale_in_cooldown, live.scale_out_cooldown) = (None, None, None)
            }
            Self::Actions => {
                live.schedule = Some(Vec::new());
                live.other_actions = Vec::new();
                if is_replaced {
                    scaling.schedule.clear();
                }
            }
        }
        note
    }

    fn is_in(self, live: &Live) -> bool {
        match self {
            Self::Targets => live.min.is_some(),
            Self::Policies => live.target.is_some(),
            Self::Actions => live.has_schedule(),
        }
    }

    fn forgotten(self) -> String {
        let kind = match self {
            Self::Targets => "bounds",
            Self::Policies => "targets",
            Self::Actions => "scheduled actions",
        };
        format!(
            "These files lack {kind} that earlier ones gave. Those stay in your policy, but no longer count as today's."
        )
    }
}

const LISTS: [(&str, List); 3] = [
    ("ScalableTargets", List::Targets),
    ("ScalingPolicies", List::Policies),
    ("ScheduledActions", List::Actions),
];

#[derive(Clone, Debug, Default)]
pub struct ScalingLists {
    /// Those that were opened. One that is empty says that there are none.
    opened: Vec<List>,
    entries: Vec<Entry>,
    /// The time zones that schedules name, each with its minutes east of UTC once the user has said.
    pub zones: Vec<(String, Option<i64>)>,
}

pub fn recognises(page: &Object) -> bool {
    LISTS.iter().any(|(key, _)| page.is_list(key))
}

impl ScalingLists {
    pub fn is_empty(&self) -> bool {
        self.opened.is_empty()
    }

    pub fn read(&mut self, page: &Object) -> Result<(), ImportError> {
        for (key, list) in LISTS.into_iter().filter(|(key, _)| page.is_list(key)) {
            self.opened.push(list);
            page.each(key, &mut |object| {
                self.entries.extend(entry(object, list)?);
                Ok(())
            })?;
        }
        Ok(())
    }

    pub fn append(&mut self, mut other: Self) {
        self.opened.append(&mut other.opened);
        self.entries.append(&mut other.entries);
        self.zones.append(&mut other.zones);
    }

    pub fn tables(&self) -> impl Iterator<Item = &String> {
        self.entries.iter().map(|entry| &entry.table)
    }

    fn of<'a>(&'a self, table: &'a str) -> impl Iterator<Item = &'a Entry> {
        self.entries.iter().filter(move |entry| is_same_name(&entry.table, table))
    }

    /// Lists the zones that this table's schedules name, and keeps the answers that there are.
    pub fn find_zones(&mut self, table: &str) {
        let mut zones: Vec<(String, Option<i64>)> = Vec::new();
        for entry in self.of(table) {
            if let Setting::Action(Scheduled { zone: Some(zone), .. }) = &entry.setting
                && zones.iter().all(|(name, _)| name != zone)
            {
                zones.push((zone.clone(), self.east_of_utc(zone)));
            }
        }
        self.zones = zones;
    }

    fn east_of_utc(&self, zone: &str) -> Option<i64> {
        self.zones.iter().find(|(name, _)| name == zone)?.1
    }

    pub fn apply(&self, table: &str, scenario: &mut Scenario, notes: &mut Vec<String>) {
        let is_left_over =
            scenario.table.current == Some(Current::OnDemand) && self.of(table).next().is_some();
        if is_left_over {
            notes.push(LEFT_OVER.to_owned());
        }
        let mut lanes = Vec::new();
        for entry in self.of(table) {
            match resource(entry.index.as_deref(), scenario, notes) {
                Some(resource) => lanes.push((Lane { resource, direction: entry.direction }, &entry.setting)),
                None => notes.extend(
                    entry
                        .index
                        .iter()
                        .map(|name| format!("The table has no GSI {name}, so its auto scaling is left out.")),
                ),
            }
        }
        let names: Vec<String> = lanes.iter().map(|&(lane, _)| text::lane(scenario, lane)).collect();
        for (resource, pair) in scenario.table.resources().zip(scenario.policies_mut()) {
            for direction in Direction::BOTH {
                let lane = resource.lane(direction);
                let mut scaling = pair[direction].clone();
                for &list in &self.opened {
                    let named =
                        lanes.iter().filter(|(_, setting)| setting.list() == list).map(|&(lane, _)| lane);
                    notes.extend(list.make_room(&mut scaling, lane, &named.collect::<Vec<_>>()));
                }
                for ((_, setting), name) in lanes.iter().zip(&names).filter(|(one, _)| one.0 == lane) {
                    notes.extend(
                        self.set(&mut scaling, setting)
                            .map(|remark| format!("Auto scaling of {name} {remark}")),
                    );
                }
                if is_left_over {
                    pair[direction].live = scaling.live;
                } else {
                    pair[direction] = scaling;
                }
            }
        }
    }

    /// Returns what the model cannot follow, as the end of a sentence.
    fn set(&self, scaling: &mut PolicySettings, setting: &Setting) -> Option<String> {
        let live = &mut scaling.live;
        match *setting {
            Setting::Bounds { min, max, is_suspended } => {
                scaling.min = Some(min);
                scaling.max = Some(max);
                live.min = Some(min);
                live.max = Some(max);
                is_suspended.then(|| "is suspended. It is simulated as if it were running.".to_owned())
            }
            Setting::Tracking { target, scale_in_cooldown, scale_out_cooldown, scales_in } => {
                let simulated = (target as u64).clamp(*TARGETS.start(), *TARGETS.end());
                scaling.target = Some(simulated);
                live.target = Some(target as u64);
                scaling.scale_in_cooldown = scale_in_cooldown;
                live.scale_in_cooldown = Some(scale_in_cooldown);
                scaling.scale_out_cooldown = scale_out_cooldown;
                live.scale_out_cooldown = Some(scale_out_cooldown);
                if !scales_in {
                    Some("never scales in. It is simulated as if it did.".to_owned())
                } else {
                    (simulated as f64 != target).then(|| {
                        format!("has a target of {}%, which is simulated as {simulated}%.", number(target))
                    })
                }
            }
            Setting::Action(ref scheduled) => self.schedule(scaling, scheduled),
        }
    }

    fn schedule(&self, scaling: &mut PolicySettings, scheduled: &Scheduled) -> Option<String> {
        let Scheduled { name, schedule, zone, is_dated, min, max } = scheduled;
        let fits = |minutes: &[usize]| !is_dated && scaling.schedule.len() + minutes.len() <= ACTIONS;
        let Some((days, minutes)) = cron::weekly(schedule).filter(|(_, minutes)| fits(minutes)) else {
            let others = &mut scaling.live.other_actions;
            if others.len() < LIVE_ACTIONS && !others.contains(name) {
                others.push(name.clone());
            }
            return Some(format!(
                "has the action “{}”, {}, which is left out: the model follows up to {ACTIONS} times that repeat \
                 every week, with no first or last day.",
                short(name),
                short(schedule)
            ));
        };
        let east = zone.as_deref().and_then(|zone| self.east_of_utc(zone)).unwrap_or(0);
        for minute in minutes {
            let (days, minute) = cron::in_utc(days, minute, east);
            let action = Action { days, minute, min: *min, max: *max };
            if !scaling.schedule.contains(&action) {
                scaling.schedule.push(action);
            }
        }
        scaling.live.schedule = Some(scaling.schedule.clone());
        zone.as_ref().map(|zone| {
            format!("keeps to {} time, and is shown here in UTC. If you edit that schedule, an export writes it in UTC.", short(zone))
        })
    }
}

/// For a table that turns out to be on-demand: what its scaling files said is no longer the scenario's policy.
pub fn retire(scenario: &mut Scenario, notes: &mut Vec<String>) {
    for scaling in scenario.policies_mut().flat_map(|pair| [&mut pair.read, &mut pair.write]) {
        let before = scaling.clone();
        let PolicySettings {
            min, max, target, scale_in_cooldown, scale_out_cooldown, schedule, live, ..
        } = scaling;
        for (own, today) in [(min, live.min), (max, live.max), (target, live.target)] {
            own.take_if(|own| Some(*own) == today);
        }
        for (own, today) in
            [(scale_in_cooldown, live.scale_in_cooldown), (scale_out_cooldown, live.scale_out_cooldown)]
        {
            if Some(*own) == today {
                *own = 0;
            }
        }
        if live.schedule.as_ref() == Some(schedule) {
            schedule.clear();
        }
        notes.extend((*scaling != before).then(|| LEFT_OVER.to_owned()));
    }
}

/// A GSI that no description has ruled out is added.
fn resource(index: Option<&str>, scenario: &mut Scenario, notes: &mut Vec<String>) -> Option<Resource> {
    let Some(name) = index else { return Some(Resource::Table) };
    let is_new = scenario.table.indexes.iter().all(|index| index.name != name);
    if is_new && scenario.table.current.is_none() && scenario.table.gsis().count() < GSIS {
        notes.push(format!("GSI {name} is added to the scenario, since it has auto scaling."));
        scenario.table.indexes.push(Index::new(name, IndexKind::Global));
    }
    scenario.table.resource_named(Some(name))
}

/// A sentence for each lane whose auto scaling a file has given.
pub fn summary(scenario: &Scenario) -> Vec<String> {
    let line = |lane: Lane, live: &Live| {
        let bounds = live.min.zip(live.max).map(|(min, max)| {
            format!("{} to {}", number(min as f64), text::capacity(max as f64, lane.direction))
        });
        let target = live.target.map(|target| format!("a target of {target}%"));
        let actions = live.schedule.iter().filter(|actions| !actions.is_empty());
        let actions = actions.map(|actions| counted(actions.len() as f64, "scheduled action"));
        let parts: Vec<String> = bounds.into_iter().chain(target).chain(actions).collect();
        (!parts.is_empty())
            .then(|| format!("Auto scaling of {}: {}.", text::lane(scenario, lane), parts.join(", ")))
    };
    let lanes = scenario.table.resources().zip(scenario.policies()).flat_map(|(resource, scaling)| {
        Direction::BOTH.map(|direction| line(Lane { resource, direction }, &scaling[direction].live))
    });
    lanes.flatten().collect()
}
