//! The settings of each part of a scenario, in the order in which links are read and written.

use super::SettingError;
use super::times::{Clock, Date, Dated, DaysAfterSale, Schedule, Weekdays};
use super::values::*;
use crate::calc::limits::{
    COOLDOWN_SECONDS, GSI_KEY_ATTRIBUTES, GSIS, ITEM_SIZE, LIVE_ACTIONS, MONTHS_AHEAD,
};
use crate::calc::{
    Access, Action, Bytes, Current, Direction, Index, Kind, Operation, PATTERN_DAYS, PolicySettings,
    Scenario, TARGETS, TableClass,
};
use crate::text::{Choices, KINDS, input, name_of};

pub struct Setting<T> {
    pub get: fn(&T) -> String,
    /// Changes nothing if it fails.
    pub set: fn(&mut T, &str) -> Result<(), SettingError>,
}

/// One part's keys as an enum, each with its name in links and its `Setting`.
macro_rules! settings {
    ($(#[$doc:meta])* pub enum $keys:ident for $part:ty; $($key:ident $name:literal => $setting:expr,)+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $keys {
            $($key),+
        }

        impl $keys {
            pub(super) const NAMES: &Choices<Self> = &[$(($name, Self::$key)),+];

            pub(super) fn setting(self) -> &'static Setting<$part> {
                const SETTINGS: &[Setting<$part>] = &[$($setting),+];
                &SETTINGS[self as usize]
            }
        }
    };
}

macro_rules! field {
    ($($field:ident).+, $value:expr) => {
        Setting {
            get: |part| $value.write(&part.$($field).+),
            set: |part, text| $value.read(text).map(|value| part.$($field).+ = value),
        }
    };
}

/// A minimum or maximum, which may not cross its partner.
macro_rules! bound {
    ($field:ident, |$part:ident, $new:ident| $bounds:expr) => {
        Setting {
            get: |part| CAPACITY.write(&part.$field),
            set: |$part, text| {
                let $new = CAPACITY.read(text)?;
                uncrossed($bounds).map(|()| $part.$field = $new)
            },
        }
    };
}

fn uncrossed(bounds: (Option<u64>, Option<u64>)) -> Result<(), SettingError> {
    match bounds {
        (Some(min), Some(max)) if min > max => Err(SettingError::Crossed(min, max)),
        _ => Ok(()),
    }
}

const MANY: u64 = 1_000_000_000_000_000;
const CAPACITY: Optional<Whole> = Optional(Whole(1, MANY));
const ITEM: Size = Size(Bytes(1.0), ITEM_SIZE);
const DATA: Size = Size(Bytes(0.0), Bytes(1e6 * Bytes::TB.0));
const COOLDOWN: Whole = Whole(0, COOLDOWN_SECONDS);
/// Stands for the policy's own minimum, in an action that puts it back.
const OWN_MINIMUM: &str = "minimum";
const SHARE: Percentage = Percentage(100.0);
const DISCOUNT: Percentage = Percentage(90.0);
pub const CLASSES: &Choices<TableClass> =
    &[("standard", TableClass::Standard), ("standard-ia", TableClass::InfrequentAccess)];
const CURRENT: &Choices<Current> = &[("on-demand", Current::OnDemand), ("provisioned", Current::Provisioned)];

settings! {
    /// The settings that a scenario has once.
    pub enum ScenarioKey for Scenario;
    Shape "shape" => field!(workload.shape.kind, OneOf(SHAPES)),
    PeakHours "peak-hours" => field!(workload.shape.peak_hours, Number(0.0, 24.0)),
    PeakStart "peak-start" => field!(workload.shape.peak_start, Clock),
    Ramp "ramp" => field!(workload.shape.ramp, Number(0.0, 1440.0)),
    Every "every" => field!(workload.shape.every_hours, Number(0.1, 168.0)),
    SaleDay "sale-day" => field!(workload.shape.sale_day, Whole(1, PATTERN_DAYS as u64)),
    SaleDate "sale-date" => field!(workload.shape.sale_date, Optional(Date)),
    Spikes "spikes" => field!(workload.shape.spikes_per_day, Number(0.0, 24.0)),
    Seed "seed" => field!(workload.shape.seed, Whole(0, u32::MAX.into())),
    Curve "curve" => field!(workload.shape.curve, Curve),
    Scale "scale" => field!(workload.trace_scale, Number(0.001, 1000.0)),
    Region "region" => field!(table.region, RegionCode),
    Class "class" => field!(table.class, OneOf(CLASSES)),
    Storage "storage" => field!(table.storage, DATA),
    ItemCount "item-count" => field!(table.item_count, Optional(Whole(0, MANY))),
    Growth "growth" => field!(table.growth, SizeOrShare(DATA)),
    TrafficGrowth "traffic-growth" => field!(workload.growth, SHARE),
    MonthsAhead "months-ahead" => field!(table.months_ahead, Whole(0, MONTHS_AHEAD)),
    Replicas "replicas" => field!(table.replicas, List(RegionCode, 64)),
    OneReplica "one-replica" => field!(table.prices_one_replica, FLAG),
    Pitr "pitr" => field!(table.extras.pitr, FLAG),
    Backups "backups" => field!(table.extras.backups, Number(0.0, 10_000.0)),
    Restore "restore" => field!(table.extras.restored, DATA),
    StreamReads "stream-reads" => field!(table.extras.stream_reads, Number(0.0, MANY as f64)),
    Kinesis "kinesis" => field!(table.extras.kinesis, FLAG),
    Exports "exports" => field!(table.extras.exports, Number(0.0, 10_000.0)),
    Import "import" => field!(table.extras.imported, DATA),
    DaxHits "dax-hits" => field!(cache.hits, Optional(SHARE)),
    DaxData "dax-data" => field!(cache.data, Optional(DATA)),
    FreeTier "free-tier" => field!(account.free_tier, FLAG),
    Headroom "headroom" => field!(assumptions.headroom, Percentage(1000.0)),
    Throttling "throttling" => field!(assumptions.accepted_throttling, SHARE),
    Commit "commit" => field!(assumptions.commit, OneOf(TERMS)),
    OwnedRcu "owned-rcu" => field!(account.owned.read, Whole(0, MANY)),
    OwnedWcu "owned-wcu" => field!(account.owned.write, Whole(0, MANY)),
    OnDemandDiscount "on-demand-discount" => field!(account.plan_discounts.on_demand, DISCOUNT),
    ProvisionedDiscount "provisioned-discount" => field!(account.plan_discounts.provisioned, DISCOUNT),
    Delay "delay" => field!(assumptions.delay, Whole(0, 60)),
    Burst "burst" => field!(assumptions.burst, FLAG),
    Schedule "schedule" => field!(assumptions.schedule, FLAG),
    HotKey "hot-key" => field!(workload.hot_key, SHARE),
    Table "table" => field!(table.name, Name { may_be_empty: true }),
    PartitionKey "partition-key" => field!(table.keys.partition, List(NameAndType, 1)),
    SortKey "sort-key" => field!(table.keys.sort, List(NameAndType, 1)),
    Current "current" => field!(table.current, Optional(OneOf(CURRENT))),
    CurrentClass "current-class" => field!(table.current_class, Optional(OneOf(CLASSES))),
    FromTemplate "from-template" => field!(table.is_from_template, FLAG),
    VectorIndexes "vector-indexes" => field!(table.vector_indexes, Whole(0, GSIS as u64)),
    OpenedTable "opened-table" => field!(table.opened, Name { may_be_empty: true }),
    OpenedRegion "opened-region" => field!(table.described_in, Optional(RegionCode)),
    ReadPreviousPeak "read-previous-peak" => field!(workload.previous_peak.read, Optional(Whole(0, MANY))),
    WritePreviousPeak "write-previous-peak" => field!(workload.previous_peak.write, Optional(Whole(0, MANY))),
    Exam "exam" => field!(workload.clues, List(OneOf(CLUES), 64)),
    Consistency "consistency" => Setting {
        get: |scenario| {
            let read = scenario.workload.first(Direction::Read);
            let plain = if read.strong { Access::StrongRead } else { Access::EventualRead };
            let access = if read.kind == Kind::TransactGetItems { Access::TransactionalRead } else { plain };
            name_of(CONSISTENCIES, access).to_owned()
        },
        set: |scenario, text| {
            let access = choose(CONSISTENCIES, text)?;
            let read = scenario.workload.first_mut(Direction::Read);
            read.strong = access == Access::StrongRead;
            read.set_transactional(access == Access::TransactionalRead);
            Ok(())
        },
    },
    WriteType "write-type" => Setting {
        get: |scenario| {
            name_of(WRITE_TYPES, scenario.workload.first(Direction::Write).access(&[])).to_owned()
        },
        set: |scenario, text| {
            let is_transaction = choose(WRITE_TYPES, text)? == Access::TransactionalWrite;
            scenario.workload.first_mut(Direction::Write).set_transactional(is_transaction);
            Ok(())
        },
    },
}

pub const CONSISTENCIES: &Choices<Access> = &[
    ("eventual", Access::EventualRead),
    ("strong", Access::StrongRead),
    ("transactional", Access::TransactionalRead),
];
pub const WRITE_TYPES: &Choices<Access> =
    &[("standard", Access::Write), ("transactional", Access::TransactionalWrite)];

settings! {
    /// The empty name is the operation itself: `op3=Query`.
    pub enum OperationKey for Operation;
    Kind "" => Setting {
        get: |operation| name_of(KINDS, operation.kind).to_owned(),
        set: |operation, text| choose(KINDS, text).map(|kind| operation.set_kind(kind)),
    },
    Standard "standard" => field!(standard, Optional(OneOf(KINDS))),
    Name "name" => field!(name, FreeText(80)),
    Rate "rate" => field!(rate, Requests),
    Peak "peak" => field!(peak, Optional(Requests)),
    Size "size" => Setting {
        get: |operation| ITEM.write(&operation.size),
        set: |operation, text| {
            operation.size = match input::size(text)? {
                none @ Bytes(0.0) if operation.kind.can_miss() => none,
                Bytes(0.0) => return Err(SettingError::CannotMiss),
                _ => ITEM.read(text)?,
            };
            operation.mean_steps = None;
            Ok(())
        },
    },
    MeanUnits "mean-units" => field!(mean_steps, Optional(Number(1.0, 400.0))),
    Items "items" => Setting {
        get: |operation| operation.items.to_string(),
        set: |operation, text| {
            let allowed = Whole(operation.kind.least_items(), operation.kind.most_items());
            allowed.read(text).map(|items| operation.items = items)
        },
    },
    Returned "returned" => field!(returned, Optional(Whole(0, MANY))),
    Strong "strong" => field!(strong, FLAG),
    Fetches "fetches" => field!(fetches, FLAG),
    Before "before" => field!(before, Optional(ITEM)),
    Failed "failed" => field!(failed, SHARE),
}

settings! {
    /// The empty name is the index itself: `gsi1=by-status`.
    pub enum IndexKey for Index;
    Name "" => field!(name, Name { may_be_empty: false }),
    Entry "entry" => field!(entry, Optional(ITEM)),
    Share "share" => field!(share, SHARE),
    KeyChanges "key-changes" => field!(key_changes, SHARE),
    Touched "touched" => field!(touched, SHARE),
    PartitionKey "partition-key" => field!(keys.partition, List(NameAndType, GSI_KEY_ATTRIBUTES)),
    SortKey "sort-key" => field!(keys.sort, List(NameAndType, GSI_KEY_ATTRIBUTES)),
    Projection "projection" => field!(projection, Projected),
}

settings! {
    /// The settings of one lane: `gsi1-write-max=500`.
    pub enum PolicyKey for PolicySettings;
    Target "target" => field!(target, Optional(Whole(*TARGETS.start(), *TARGETS.end()))),
    Min "min" => bound!(min, |scaling, min| (min, scaling.max)),
    Max "max" => bound!(max, |scaling, max| (scaling.min, max)),
    ScaleInCooldown "scale-in-cooldown" => field!(scale_in_cooldown, COOLDOWN),
    ScaleOutCooldown "scale-out-cooldown" => field!(scale_out_cooldown, COOLDOWN),
    Fixed "fixed" => field!(fixed, CAPACITY),
    Warm "warm" => field!(warm, CAPACITY),
    OnDemandMax "on-demand-max" => field!(on_demand_max, CAPACITY),
    Current "current" => field!(live.capacity, Optional(Whole(0, MANY))),
    CurrentTarget "current-target" => field!(live.target, Optional(Whole(1, 100))),
    CurrentMin "current-min" => field!(live.min, CAPACITY),
    CurrentMax "current-max" => field!(live.max, CAPACITY),
    CurrentScaleInCooldown "current-scale-in-cooldown" => field!(live.scale_in_cooldown, Optional(COOLDOWN)),
    CurrentScaleOutCooldown "current-scale-out-cooldown" => field!(live.scale_out_cooldown, Optional(COOLDOWN)),
    CurrentSchedule "current-schedule" => field!(live.schedule, Optional(Schedule(CAPACITY))),
    CurrentOneOffs "current-one-offs" => field!(live.one_offs, List(Dated(CAPACITY), LIVE_ACTIONS)),
    CurrentOtherActions "current-other-actions" => field!(live.other_actions, List(AttributeName, LIVE_ACTIONS)),
    CurrentWarm "current-warm" => field!(live.warm, CAPACITY),
    CurrentOnDemandMax "current-on-demand-max" => field!(live.on_demand_max, CAPACITY),
}

settings! {
    /// The empty name is the action itself: `write-action1=08:45`.
    pub enum ActionKey for Action;
    Time "" => field!(minute, Clock),
    Days "days" => field!(days, Weekdays),
    Once "once" => field!(once, Optional(DaysAfterSale)),
    Min "min" => Setting {
        get: |action| if action.restores_min { OWN_MINIMUM.to_owned() } else { CAPACITY.write(&action.min) },
        set: |action, text| {
            let restores_min = text.eq_ignore_ascii_case(OWN_MINIMUM);
            let min = if restores_min { None } else { CAPACITY.read(text)? };
            uncrossed((min, action.max)).map(|()| *action = Action { min, restores_min, ..*action })
        },
    },
    Max "max" => bound!(max, |action, max| (action.min, max)),
}
