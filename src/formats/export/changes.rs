//! What an export will change, from what to what. The code changes nothing that is not listed here.

use super::Format;
use super::settings::{Maximum, Settings};
use super::target::{Extent, Target};
use crate::calc::demand::Lane;
use crate::calc::policy::Live;
use crate::calc::quantity::Direction;
use crate::calc::scenario::Current;
use crate::calc::schedule::{Action, Days};
use crate::formats::number::{clock, counted, number};
use crate::formats::settings::day_names;
use crate::formats::words::{self, capitalised};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    NewTable,
    Mode,
    Class,
    Capacity(Lane),
    OnDemandMaximum(Lane),
    Warm(Lane),
    /// A lane's bounds and policy. New bounds move its capacity too.
    Scaling(Lane),
    Schedule(Lane),
    /// Every target, policy and scheduled action.
    AllScaling,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub subject: Subject,
    pub text: String,
}

pub fn list(settings: &Settings, format: Format) -> Vec<Change> {
    let mut changes = table_changes(settings);
    for resource in 0..settings.resources.len() {
        for direction in Direction::BOTH {
            changes.extend(lane_changes(settings, Lane { resource, direction }, format));
        }
    }
    if settings.schema.is_none() && settings.targets.is_empty() {
        let text =
            "Any auto scaling of the table and its GSIs is removed, with its schedules, as the last step.";
        changes.push(Change { subject: Subject::AllScaling, text: text.to_owned() });
    }
    changes
}

/// `goes from 100 to 50`, or `becomes 50` where today's value is unknown.
fn moves(from: Option<String>, to: String) -> String {
    match from {
        Some(from) if from == to => format!("stays {to}"),
        Some(from) => format!("goes from {from} to {to}"),
        None => format!("becomes {to}"),
    }
}

fn units(units: u64) -> String {
    number(units as f64)
}

fn table_changes(settings: &Settings) -> Vec<Change> {
    let table = &settings.scenario.table;
    let mode_name = |is_on_demand: bool| if is_on_demand { "on-demand" } else { "provisioned" }.to_owned();
    let mode = mode_name(settings.is_on_demand());
    if settings.schema.is_some() {
        let text = format!(
            "A new {mode} table, {}, is made in {}, of class {} and with deletion protection.",
            settings.name,
            settings.regions.join(" and "),
            words::class(table.class)
        );
        return vec![Change { subject: Subject::NewTable, text }];
    }
    let today = table.current.map(|current| mode_name(current == Current::OnDemand));
    let mut text = format!("The capacity mode {}.", moves(today, mode));
    if !settings.is_on_demand() && table.current != Some(Current::Provisioned) {
        text += " Any on-demand maximum ends with on-demand.";
    }
    let mut changes = vec![Change { subject: Subject::Mode, text }];
    changes.extend(settings.class.map(|class| {
        let today = table.current_class.map(|class| words::class(class).to_owned());
        let text = format!("The table class {}.", moves(today, words::class(class).to_owned()));
        Change { subject: Subject::Class, text }
    }));
    changes
}

fn lane_changes(settings: &Settings, lane: Lane, format: Format) -> Vec<Change> {
    let Lane { resource, direction } = lane;
    let (own, live) = (&settings.resources[resource], settings.live(lane));
    let name = capitalised(&words::lane(settings.scenario, lane));
    let mut changes = Vec::new();
    let mut add =
        |subject: Subject, what: String| changes.push(Change { subject, text: format!("{name}: {what}.") });
    let today = live.on_demand_max.map(units);
    match own.max[direction] {
        Maximum::Kept(_) => {}
        Maximum::Set(max) => {
            add(
                Subject::OnDemandMaximum(lane),
                format!("the maximum {} units a second", moves(today, units(max))),
            );
        }
        Maximum::Removed => {
            add(
                Subject::OnDemandMaximum(lane),
                format!("the maximum of {} is removed", today.unwrap_or_default()),
            );
        }
    }
    if let Some(warm) = own.warm[direction] {
        let from = live.warm.map(|warm| format!("from {} ", units(warm))).unwrap_or_default();
        let unless =
            if live.warm.is_none() && settings.schema.is_none() { ", unless it is higher" } else { "" };
        let what = format!("warm throughput is raised {from}to {} units a second{unless}", units(warm));
        add(Subject::Warm(lane), what + ". AWS charges for that, and it cannot be undone");
    }
    let (Some(capacity), unit) = (own.capacity.map(|capacity| capacity[direction]), words::unit(direction))
    else {
        return changes;
    };
    let target = settings.target(lane);
    // A template has to give a capacity. A script leaves that to auto scaling, unless there is none yet.
    let is_always_set = target.is_none() || settings.schema.is_some() || format != Format::Cli;
    let what = format!("capacity {} {unit}", moves(live.capacity.map(units), units(capacity)));
    match settings.scenario.table.current {
        Some(Current::OnDemand) => add(Subject::Capacity(lane), what),
        _ if is_always_set => add(Subject::Capacity(lane), what),
        None => add(Subject::Capacity(lane), format!("if the table is on-demand now, {what}")),
        Some(Current::Provisioned) => {}
    }
    if let Some(target) = target.filter(|target| target.extent != Extent::Nothing) {
        add(Subject::Scaling(lane), scaling(target, &live));
        if let Some(what) = schedule(target, &live, settings.schema.is_some()) {
            add(Subject::Schedule(lane), what);
        }
    }
    changes
}

fn scaling(target: &Target, live: &Live) -> String {
    let policy = &target.policy;
    let percent = |target: u64| format!("{target}%");
    let cooldowns = |scale_in: u64, scale_out: u64| format!("{scale_in} s in and {scale_out} s out");
    let today = live.scale_in_cooldown.zip(live.scale_out_cooldown);
    let mut text = format!(
        "under auto scaling, the minimum {}, the maximum {} {}, and the target {}",
        moves(live.min.map(units), units(target.min)),
        moves(live.max.map(units), units(target.max)),
        words::unit(target.direction),
        moves(live.target.map(percent), percent(policy.target)),
    );
    if today != Some((policy.scale_in_cooldown, policy.scale_out_cooldown)) {
        let today = today.map(|(scale_in, scale_out)| cooldowns(scale_in, scale_out));
        text += &format!(
            ". The cooldown {}",
            moves(today, cooldowns(policy.scale_in_cooldown, policy.scale_out_cooldown))
        );
    }
    if !policy.schedule.is_empty() {
        text += ". Those bounds are the schedule's highest, so they are safe at any hour, and last until its next action";
    }
    text
}

fn schedule(target: &Target, live: &Live, is_new_table: bool) -> Option<String> {
    let earlier = match &live.schedule {
        Some(actions) if !actions.is_empty() => {
            format!("today's {}", counted(actions.len() as f64, "scheduled action"))
        }
        _ => "any earlier scheduled actions".to_owned(),
    };
    let actions: Vec<String> = target.policy.schedule.iter().map(action).collect();
    match (target.extent, actions.is_empty()) {
        (Extent::Nothing | Extent::AllButSchedule, _) => None,
        (Extent::All, true) => {
            (!is_new_table).then(|| format!("there is no schedule, in place of {earlier}"))
        }
        (Extent::All, false) if is_new_table => {
            Some(format!("the schedule, in UTC, is {}", actions.join("; ")))
        }
        (Extent::All, false) => {
            Some(format!("in place of {earlier}, the schedule in UTC is {}", actions.join("; ")))
        }
    }
}

/// `mon-fri at 08:45, minimum 800 and maximum 3,000`.
fn action(action: &Action) -> String {
    let days = if action.days == Days::ALL { "every day".to_owned() } else { day_names(action.days) };
    let bounds = [("minimum", action.min), ("maximum", action.max)];
    let bounds: Vec<String> =
        bounds.into_iter().filter_map(|(name, bound)| Some(format!("{name} {}", units(bound?)))).collect();
    format!("{days} at {}, {}", clock(action.minute), bounds.join(" and "))
}
