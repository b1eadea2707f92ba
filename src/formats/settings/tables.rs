//! The settings of each part of a scenario, in the order in which links are read and written.

use super::Error;
use super::times::{Clock, Schedule, Weekdays};
use super::values::*;
use crate::calc::index::Index;
use crate::calc::limits::{COOLDOWN_SECONDS, GSIS, ITEM_SIZE, LIVE_ACTIONS};
use crate::calc::operation::{Kind, Operation};
use crate::calc::policy::{Scaling, TARGETS};
use crate::calc::prices::TableClass;
use crate::calc::quantity::{Bytes, Direction};
use crate::calc::scenario::{Current, Scenario};
use crate::calc::schedule::Action;
use crate::calc::shape::PATTERN_DAYS;

pub struct Setting<T> {
    pub key: &'static str,
    pub get: fn(&T) -> String,
    /// Changes nothing if it fails.
    pub set: fn(&mut T, &str) -> Result<(), Error>,
}

macro_rules! setting {
    ($key:literal, $($field:ident).+, $value:expr) => {
        Setting {
            key: $key,
            get: |part| $value.write(&part.$($field).+),
            set: |part, text| $value.read(text).map(|value| part.$($field).+ = value),
        }
    };
}

/// A minimum or maximum, which may not cross its partner.
macro_rules! bound {
    ($key:literal, $field:ident, |$part:ident, $new:ident| $bounds:expr) => {
        Setting {
            key: $key,
            get: |part| CAPACITY.write(&part.$field),
            set: |$part, text| {
                let $new = CAPACITY.read(text)?;
                uncrossed($bounds).map(|()| $part.$field = $new)
            },
        }
    };
}

fn uncrossed(bounds: (Option<u64>, Option<u64>)) -> Result<(), Error> {
    match bounds {
        (Some(min), Some(max)) if min > max => Err(Error::Crossed(min, max)),
        _ => Ok(()),
    }
}

const MANY: u64 = 1_000_000_000_000_000;
const CAPACITY: Optional<Whole> = Optional(Whole(1, MANY));
const ITEM: Size = Size(Bytes(1.0), ITEM_SIZE);
const DATA: Size = Size(Bytes(0.0), Bytes(1e6 * Bytes::TB.0));
const COOLDOWN: Whole = Whole(0, COOLDOWN_SECONDS);
const SHARE: Percent = Percent(100.0);
const CLASSES: &Choices<TableClass> =
    &[("standard", TableClass::Standard), ("standard-ia", TableClass::InfrequentAccess)];
const CURRENT: &Choices<Current> = &[("on-demand", Current::OnDemand), ("provisioned", Current::Provisioned)];

pub const SCENARIO: &[Setting<Scenario>] = &[
    setting!("shape", shape.kind, OneOf(SHAPES)),
    setting!("peak-hours", shape.peak_hours, Number(0.0, 24.0)),
    setting!("peak-start", shape.peak_start, Clock),
    setting!("ramp", shape.ramp, Number(0.0, 1440.0)),
    setting!("every", shape.every_hours, Number(0.1, 168.0)),
    setting!("sale-day", shape.sale_day, Whole(1, PATTERN_DAYS as u64)),
    setting!("spikes", shape.spikes_per_day, Number(0.0, 24.0)),
    setting!("seed", shape.seed, Whole(0, u32::MAX.into())),
    setting!("curve", shape.curve, Curve),
    setting!("scale", trace_scale, Number(0.001, 1000.0)),
    setting!("region", table.region, RegionCode),
    setting!("class", table.class, OneOf(CLASSES)),
    setting!("storage", table.storage, DATA),
    setting!("item-count", table.item_count, Optional(Whole(0, MANY))),
    setting!("growth", table.growth, DATA),
    setting!("months-ahead", table.months_ahead, Whole(0, 120)),
    setting!("replicas", table.replicas, List(RegionCode, 64)),
    setting!("pitr", extras.pitr, FLAG),
    setting!("backups", extras.backups, Number(0.0, 10_000.0)),
    setting!("restore", extras.restored, DATA),
    setting!("stream-reads", extras.stream_reads, Number(0.0, MANY as f64)),
    setting!("kinesis", extras.kinesis, FLAG),
    setting!("exports", extras.exports, Number(0.0, 10_000.0)),
    setting!("import", extras.imported, DATA),
    setting!("free-tier", free_tier, FLAG),
    setting!("headroom", headroom, Percent(1000.0)),
    setting!("throttling", accepted_throttling, SHARE),
    setting!("commit", commit, OneOf(TERMS)),
    setting!("owned-rcu", owned.read, Whole(0, MANY)),
    setting!("owned-wcu", owned.write, Whole(0, MANY)),
    setting!("delay", delay, Whole(0, 60)),
    setting!("burst", burst, FLAG),
    setting!("hot-key", hot_key, SHARE),
    setting!("table", table.name, Name { may_be_empty: true }),
    setting!("partition-key", table.keys.partition, List(KeyAttribute, 1)),
    setting!("sort-key", table.keys.sort, List(KeyAttribute, 1)),
    setting!("current", table.current, Optional(OneOf(CURRENT))),
    setting!("current-class", table.current_class, Optional(OneOf(CLASSES))),
    setting!("vector-indexes", table.vector_indexes, Whole(0, GSIS as u64)),
    setting!("opened-table", table.opened, Name { may_be_empty: true }),
    setting!("opened-region", table.described_in, Optional(RegionCode)),
    setting!("read-previous-peak", previous_peak.read, Optional(Whole(0, MANY))),
    setting!("write-previous-peak", previous_peak.write, Optional(Whole(0, MANY))),
    setting!("exam", traits, List(ExamTrait, 64)),
    Setting {
        key: "consistency",
        get: |scenario| {
            let read = scenario.first(Direction::Read);
            let plain = if read.strong { "strong" } else { "eventual" };
            if read.kind == Kind::TransactGetItems { "transactional" } else { plain }.to_owned()
        },
        set: |scenario, text| {
            let strong =
                choose(&[("eventual", Some(false)), ("strong", Some(true)), ("transactional", None)], text)?;
            let read = scenario.first_mut(Direction::Read);
            read.strong = strong.unwrap_or(false);
            read.set_transactional(strong.is_none());
            Ok(())
        },
    },
    Setting {
        key: "write-type",
        get: |scenario| {
            name_of(WRITE_TYPES, scenario.first(Direction::Write).kind == Kind::TransactWriteItems).to_owned()
        },
        set: |scenario, text| {
            choose(WRITE_TYPES, text).map(|on| scenario.first_mut(Direction::Write).set_transactional(on))
        },
    },
];

const WRITE_TYPES: &Choices<bool> = &[("standard", false), ("transactional", true)];

/// The empty key is the operation itself: `op3=Query`.
pub const OPERATION: &[Setting<Operation>] = &[
    Setting {
        key: "",
        get: |operation| name_of(KINDS, operation.kind).to_owned(),
        set: |operation, text| choose(KINDS, text).map(|kind| operation.set_kind(kind)),
    },
    setting!("name", name, Label(80)),
    setting!("rate", rate, Requests),
    setting!("peak", peak, Optional(Requests)),
    Setting {
        key: "size",
        get: |operation| ITEM.write(&operation.size),
        set: |operation, text| {
            ITEM.read(text).map(|size| (operation.size, operation.mean_steps) = (size, None))
        },
    },
    setting!("mean-units", mean_steps, Optional(Number(1.0, 400.0))),
    Setting {
        key: "items",
        get: |operation| operation.items.to_string(),
        set: |operation, text| {
            Whole(1, operation.kind.most_items()).read(text).map(|items| operation.items = items)
        },
    },
    setting!("returned", returned, Optional(Whole(0, MANY))),
    setting!("strong", strong, FLAG),
    setting!("fetches", fetches, FLAG),
    setting!("before", before, Optional(ITEM)),
    setting!("failed", failed, SHARE),
];

/// The empty key is the index itself: `gsi1=by-status`.
pub const INDEX: &[Setting<Index>] = &[
    setting!("", name, Name { may_be_empty: false }),
    setting!("entry", entry, Optional(ITEM)),
    setting!("share", share, SHARE),
    setting!("key-changes", key_changes, SHARE),
    setting!("touched", touched, SHARE),
    setting!("partition-key", keys.partition, List(KeyAttribute, 4)),
    setting!("sort-key", keys.sort, List(KeyAttribute, 4)),
    setting!("projection", projection, Projected),
];

pub const SCALING: &[Setting<Scaling>] = &[
    setting!("target", target, Optional(Whole(*TARGETS.start(), *TARGETS.end()))),
    bound!("min", min, |scaling, min| (min, scaling.max)),
    bound!("max", max, |scaling, max| (scaling.min, max)),
    setting!("scale-in-cooldown", scale_in_cooldown, COOLDOWN),
    setting!("scale-out-cooldown", scale_out_cooldown, COOLDOWN),
    setting!("fixed", fixed, CAPACITY),
    setting!("warm", warm, CAPACITY),
    setting!("on-demand-max", on_demand_max, CAPACITY),
    setting!("current", live.capacity, Optional(Whole(0, MANY))),
    setting!("current-target", live.target, Optional(Whole(1, 100))),
    setting!("current-min", live.min, CAPACITY),
    setting!("current-max", live.max, CAPACITY),
    setting!("current-scale-in-cooldown", live.scale_in_cooldown, Optional(COOLDOWN)),
    setting!("current-scale-out-cooldown", live.scale_out_cooldown, Optional(COOLDOWN)),
    setting!("current-schedule", live.schedule, Optional(Schedule(CAPACITY))),
    setting!("current-other-actions", live.other_actions, List(Attribute, LIVE_ACTIONS)),
    setting!("current-warm", live.warm, CAPACITY),
    setting!("current-on-demand-max", live.on_demand_max, CAPACITY),
];

/// The empty key is the action itself: `write-action1=08:45`.
pub const ACTION: &[Setting<Action>] = &[
    setting!("", minute, Clock),
    setting!("days", days, Weekdays),
    bound!("min", min, |action, min| (min, action.max)),
    bound!("max", max, |action, max| (action.min, max)),
];
