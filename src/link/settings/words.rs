//! What each setting is called. The form and the comparison of scenarios both take their words from here.

use super::key::Key;
use super::tables::*;
use super::values::{SHAPES, TERMS};
use crate::calc::{Direction, IndexKind, PATTERN_DAYS, Scenario, ShapeKind, priced_regions};
use crate::text::{self, Choices, capitalised};

/// What stands beside a setting's number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldUnit {
    Count,
    Fixed(&'static str),
    /// The highest number allowed, as in "3 of 7".
    OutOf(usize),
    Rate,
    ItemSize,
    DataSize,
    /// A `DataSize`, or a percentage.
    SizeOrShare,
    NumberOrWord,
    /// Not a number at all.
    Text,
}

use FieldUnit::*;

const PERCENT: FieldUnit = Fixed("%");
const SECONDS: FieldUnit = Fixed("s");
const THROUGHPUT: FieldUnit = Fixed("units/s");

#[derive(Clone, Copy, Debug)]
pub struct Words {
    pub label: &'static str,
    pub unit: FieldUnit,
    /// What it means to leave the setting empty, where that is allowed.
    pub empty: &'static str,
}

/// A label, a unit and what empty means.
type Row = (&'static str, FieldUnit, &'static str);

impl Key {
    /// A few labels depend on the scenario: a smooth wave has no start, and a Query examines its items.
    pub fn words(self, scenario: &Scenario) -> Words {
        let (label, unit, empty) = match self {
            Self::Rate(direction) => (direction.pick("Usual reads", "Usual writes"), Rate, ""),
            Self::Peak(direction) => (direction.pick("Peak reads", "Peak writes"), Rate, "none"),
            Self::Size(direction) => (direction.pick("Read item size", "Write item size"), ItemSize, ""),
            Self::BothSizes | Self::BothTargets => {
                return self.targets()[0].words(scenario);
            }
            Self::Scenario(key) => of_scenario(key, scenario.workload.shape.kind),
            Self::Index(_, _, key) => of_index(key),
            Self::Operation(number, key) => {
                let kind = scenario.workload.operations.get(number - 1).map(|operation| operation.kind);
                of_operation(key, kind)
            }
            Self::OperationIndex(_) => ("Table or index", Text, "The table"),
            Self::Policy(lane, key) => of_policy(key, lane.direction),
            Self::Action(lane, _, key) => of_action(key, lane.direction),
        };
        Words { label, unit, empty }
    }

    /// The numbered part that it is a setting of, such as “GSI 2”.
    pub fn part(self) -> Option<String> {
        Some(match self {
            Self::Operation(number, _) | Self::OperationIndex(number) => format!("Access pattern {number}"),
            Self::Index(IndexKind::Global, number, _) => format!("GSI {number}"),
            Self::Index(IndexKind::Local, number, _) => format!("LSI {number}"),
            _ => return None,
        })
    }

    /// For a setting that is chosen from a list: each value as a link writes it, with its label.
    pub fn choices(self) -> Vec<(&'static str, String)> {
        fn listed<T: Copy>(all: &Choices<T>, label: fn(T) -> &'static str) -> Vec<(&'static str, String)> {
            all.iter().map(|&(name, value)| (name, label(value).to_owned())).collect()
        }
        let own_names = |all: &Choices<_>| all.iter().map(|&(name, _)| (name, capitalised(name))).collect();
        let Self::Scenario(key) = self else { return Vec::new() };
        match key {
            ScenarioKey::Shape => listed(SHAPES, shape),
            ScenarioKey::Class | ScenarioKey::CurrentClass => listed(CLASSES, text::class),
            ScenarioKey::Commit => listed(TERMS, |term| term.map_or("None", text::term)),
            ScenarioKey::Consistency => own_names(CONSISTENCIES),
            ScenarioKey::WriteType => own_names(WRITE_TYPES),
            ScenarioKey::Region => (priced_regions().iter())
                .map(|region| (&*region.code, format!("{}: {}", region.code, region.name)))
                .collect(),
            _ => Vec::new(),
        }
    }
}

fn shape(kind: ShapeKind) -> &'static str {
    match kind {
        ShapeKind::Steady => "Never: steady traffic",
        ShapeKind::Daily => "Every day",
        ShapeKind::Smooth => "Every day, as a smooth wave",
        ShapeKind::Office => "Every day from Monday to Friday",
        ShapeKind::Batch => "In batch jobs that repeat",
        ShapeKind::Sale => "Once, in a flash sale",
        ShapeKind::Spikes => "In random spikes",
        ShapeKind::Growth => "After four weeks of steady growth",
        ShapeKind::Curve => "Every day, as you draw it",
    }
}

fn of_scenario(key: ScenarioKey, shape: ShapeKind) -> Row {
    use ScenarioKey::*;
    match key {
        Consistency => ("Consistency", Text, ""),
        WriteType => ("Write type", Text, ""),
        Shape => ("When the peak comes", Text, ""),
        PeakHours => ("Peak lasts", Fixed("hours"), ""),
        PeakStart if shape == ShapeKind::Smooth => ("Busiest at (UTC)", Text, ""),
        PeakStart => ("Starts at (UTC)", Text, ""),
        Ramp => ("Time to rise or fall", Fixed("min"), ""),
        Every => ("Repeats every", Fixed("hours"), ""),
        SaleDay => ("Day of the sale", OutOf(PATTERN_DAYS), ""),
        SaleDate => ("Date of the sale", Text, "optional"),
        Spikes => ("Spikes", Fixed("a day"), ""),
        Seed => ("Random seed", Count, ""),
        Curve => ("Level at each hour, from 00:00 UTC", Text, ""),
        Scale => ("Scale the traffic by", Fixed("times"), ""),
        Region => ("Region", Text, ""),
        Class => ("Table class", Text, ""),
        Storage => ("Storage", DataSize, ""),
        ItemCount => ("Items stored", Count, "unknown"),
        Growth => ("Storage growth a month", SizeOrShare, ""),
        TrafficGrowth => ("Traffic growth a month", PERCENT, ""),
        MonthsAhead => ("Price the table after", Fixed("months"), ""),
        DaxHits => ("Hit rate", PERCENT, "no cache"),
        DaxData => ("Data to cache", DataSize, "whole table"),
        Replicas => ("Other Regions of a global table", Text, "none"),
        OneReplica => ("Price this Region's replica only", Text, ""),
        Pitr => ("Point-in-time recovery", Text, ""),
        Backups => ("Backups kept", Count, ""),
        Restore => ("Data restored a month", DataSize, ""),
        StreamReads => ("Stream reads a month", Count, ""),
        Kinesis => ("Send changes to Kinesis", Text, ""),
        Exports => ("Full exports a month", Count, ""),
        Import => ("Data imported a month", DataSize, ""),
        FreeTier => ("Use the free tier", Text, ""),
        Headroom => ("Headroom", PERCENT, ""),
        Throttling => ("Accepted throttling", PERCENT, ""),
        Commit => ("Longest commitment", Text, ""),
        OwnedRcu => ("Reserved RCU you own", Count, ""),
        OwnedWcu => ("Reserved WCU you own", Count, ""),
        OnDemandDiscount => ("Savings Plan discount for on-demand", PERCENT, ""),
        ProvisionedDiscount => ("Savings Plan discount for provisioned", PERCENT, ""),
        Delay => ("Scaling delay", Fixed("min"), ""),
        Burst => ("Count on burst capacity", Text, ""),
        Schedule => ("Peak times are predictable", Text, ""),
        HotKey => ("The hottest key's share of the table's traffic", PERCENT, ""),
        Table => ("Table name", Text, "none"),
        PartitionKey => ("Partition key", Text, "none"),
        SortKey => ("Sort key", Text, "none"),
        Current => ("Capacity mode today", Text, "unknown"),
        CurrentClass => ("Table class today", Text, "unknown"),
        FromTemplate => ("Today's setup is a template's", Text, ""),
        VectorIndexes => ("Number of vector indexes", Count, ""),
        OpenedTable => ("Table in the opened files", Text, "none"),
        OpenedRegion => ("Region in the opened files", Text, "none"),
        ReadPreviousPeak => ("Previous peak of the table's reads", THROUGHPUT, "taken from the traffic"),
        WritePreviousPeak => ("Previous peak of the table's writes", THROUGHPUT, "taken from the traffic"),
        Exam => ("What the exam question says", Text, "nothing"),
    }
}

fn of_operation(key: OperationKey, kind: Option<crate::calc::Kind>) -> Row {
    use OperationKey::*;
    match key {
        Kind => ("Operation", Text, ""),
        Standard => ("Operation outside a transaction", Text, "a get or a put"),
        Name => ("Name", Text, "no name"),
        Rate => ("Usual rate", FieldUnit::Rate, ""),
        Peak => ("Peak rate", FieldUnit::Rate, "none"),
        Size => ("Item size", ItemSize, ""),
        MeanUnits => ("Average of the measured items", Fixed("units"), "not measured"),
        Items if kind.is_some_and(|kind| kind.pages()) => ("Items examined", Count, ""),
        Items => ("Items in a request", Count, ""),
        Returned => ("Items returned", Count, "all"),
        Strong => ("Strongly consistent", Text, ""),
        Fetches => ("Needs attributes that are not in the index", Text, ""),
        Before if kind == Some(crate::calc::Kind::UpdateItem) => {
            ("Size before the write", ItemSize, "the same")
        }
        Before => ("Size before the write", ItemSize, "a new item"),
        Failed => ("Writes whose condition fails", PERCENT, ""),
    }
}

fn of_index(key: IndexKey) -> Row {
    use IndexKey::*;
    match key {
        Name => ("Index name", Text, ""),
        Entry => ("Entry size", ItemSize, "whole item"),
        Share => ("Items in the index", PERCENT, ""),
        KeyChanges => ("Updates that change its key", PERCENT, ""),
        Touched => ("Other updates that change it", PERCENT, ""),
        PartitionKey => ("Partition key", Text, "none"),
        SortKey => ("Sort key", Text, "none"),
        Projection => ("Projection", Text, ""),
    }
}

fn of_policy(key: PolicyKey, direction: Direction) -> Row {
    use PolicyKey::*;
    let capacity = FieldUnit::Fixed(text::unit(direction));
    match key {
        Target => ("Target", PERCENT, "automatic"),
        Min => ("Minimum", capacity, "automatic"),
        Max => ("Maximum", capacity, "automatic"),
        ScaleInCooldown => ("Wait after scaling in", SECONDS, ""),
        ScaleOutCooldown => ("Wait after scaling out", SECONDS, ""),
        Fixed => ("Fixed capacity", capacity, "automatic"),
        Warm => ("Warm throughput", THROUGHPUT, "none"),
        OnDemandMax => ("On-demand maximum", THROUGHPUT, "none"),
        Current => ("Capacity today", capacity, "unknown"),
        CurrentTarget => ("Target today", PERCENT, "unknown"),
        CurrentMin => ("Minimum today", capacity, "unknown"),
        CurrentMax => ("Maximum today", capacity, "unknown"),
        CurrentScaleInCooldown => ("Wait after scaling in today", SECONDS, "unknown"),
        CurrentScaleOutCooldown => ("Wait after scaling out today", SECONDS, "unknown"),
        CurrentSchedule => ("Scheduled actions today", Text, "unknown"),
        CurrentOneOffs => ("One-off actions today", Text, "none"),
        CurrentOtherActions => ("Today's actions that are not weekly", Text, "none"),
        CurrentWarm => ("Warm throughput today", THROUGHPUT, "unknown"),
        CurrentOnDemandMax => ("On-demand maximum today", THROUGHPUT, "unknown"),
    }
}

fn of_action(key: ActionKey, direction: Direction) -> Row {
    match key {
        ActionKey::Time => ("At (UTC)", Text, ""),
        ActionKey::Days => ("Days, such as mon-fri", Text, ""),
        ActionKey::Once => ("Only once, this many days after the sale", Text, "every week"),
        ActionKey::Min => ("New minimum", NumberOrWord, "no change"),
        ActionKey::Max => ("New maximum", Fixed(text::unit(direction)), "no change"),
    }
}
