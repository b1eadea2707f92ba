//! Known mistakes. Each is worked through on the problem, to see whether it gives the typed answer.

use super::problem::Problem;
use super::wording::kb;
use crate::calc::{Access, Bytes, Direction, Percent, Period, STEP, round_up, steps};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    NotRounded,
    RoundedTotal,
    RoundedDown,
    WrongStep,
    NotHalved,
    Halved,
    NotDoubled,
    MissedMinute,
    RoundedTogether,
    RoundedApart,
    OneItem,
    SmallerSize,
    MissedIndex,
    WholeItemInIndex,
    MissedKeyChange,
    DoubledIndex,
    Multiplied,
}

impl Slip {
    pub const ALL: [Self; 17] = [
        Self::NotRounded,
        Self::RoundedTotal,
        Self::RoundedDown,
        Self::WrongStep,
        Self::NotHalved,
        Self::Halved,
        Self::NotDoubled,
        Self::MissedMinute,
        Self::RoundedTogether,
        Self::RoundedApart,
        Self::OneItem,
        Self::SmallerSize,
        Self::MissedIndex,
        Self::WholeItemInIndex,
        Self::MissedKeyChange,
        Self::DoubledIndex,
        Self::Multiplied,
    ];

    /// The answer that this slip alone leads to. `None` where it cannot be made.
    fn answer(self, problem: &Problem) -> Option<f64> {
        let operation = &problem.operation;
        let table = problem.on_table();
        let direction = operation.direction();
        let access = table.access;
        let exact = table.bytes.0 / STEP[direction].0;
        let mut each = table.steps;
        let mut times = table.times;
        let mut factor = access.factor();
        let mut rate = operation.rate.per_second();
        let mut in_gsi = problem.on_gsi().0;
        match self {
            Self::NotRounded => each = exact,
            Self::RoundedTotal => {
                let unrounded = Self::NotRounded.answer(problem)?;
                let whole = if problem.is_reverse() { unrounded.floor() } else { round_up(unrounded) };
                return Some(whole).filter(|&whole| !same(whole, unrounded));
            }
            Self::RoundedDown if exact > 1.0 => each = exact.floor(),
            Self::WrongStep => each = steps(direction.opposite(), table.bytes),
            Self::NotHalved if access == Access::EventualRead => factor = 1.0,
            Self::Halved if access == Access::StrongRead => factor = Access::EventualRead.factor(),
            Self::NotDoubled if factor > 1.0 => factor = 1.0,
            Self::MissedMinute if operation.rate.per == Period::Minute => rate = operation.rate.count,
            Self::RoundedTogether => (each, times) = (steps(direction, table.bytes * times), 1.0),
            Self::RoundedApart => {
                (each, times) = (operation.steps_of(table_item(problem)), operation.item_count())
            }
            Self::OneItem => (each, times) = (operation.steps_of(table_item(problem)), 1.0),
            Self::SmallerSize => each = steps(direction, operation.before?.min(operation.size)),
            Self::MissedIndex => in_gsi = 0.0,
            Self::WholeItemInIndex | Self::MissedKeyChange => {
                let mut gsi = problem.gsi.clone()?;
                match self {
                    Self::WholeItemInIndex => gsi.entry = None,
                    _ => gsi.key_changes = Percent(0.0),
                }
                in_gsi = operation.index_write_units(&gsi).0;
            }
            Self::DoubledIndex => in_gsi *= factor,
            Self::Multiplied if problem.is_reverse() => return Some(problem.capacity().0 * table.units.0),
            _ => return None,
        }
        let units = each * times * factor + in_gsi;
        Some(if problem.is_reverse() { problem.capacity().0 / units } else { rate * units })
    }

    pub fn explain(self, direction: Direction) -> String {
        let step = kb(STEP[direction]);
        let other = kb(STEP[direction.opposite()]);
        let request = direction.pick("read", "write");
        let text = match self {
            Self::NotRounded => {
                &format!("The size was not rounded up. Part of a {step} step costs a whole one.")
            }
            Self::RoundedTotal => {
                "The total was rounded. Round each request's size up first, then work out the rest."
            }
            Self::RoundedDown => "The size was rounded down. It always rounds up.",
            Self::WrongStep => {
                &format!("Steps of {other} were used. A {request} is counted in steps of {step}.")
            }
            Self::NotHalved => "The units were not halved. An eventually consistent read costs half as much.",
            Self::Halved => "The units were halved. Only eventually consistent reads cost half.",
            Self::NotDoubled => "The units were not doubled. A transaction costs twice as much.",
            Self::MissedMinute => "The rate is per minute. Capacity is per second, so divide by 60.",
            Self::RoundedTogether => "The items were added up, then rounded. Only Query and Scan do that.",
            Self::RoundedApart => "Each item was rounded. A Query adds its items up and rounds once.",
            Self::OneItem => "Only one item was counted. A request pays for all of its items.",
            Self::SmallerSize => {
                "The smaller size was used. An update pays for the size before or after it, whichever is larger."
            }
            Self::MissedIndex => "The GSI was left out. Writing its entry takes units too.",
            Self::WholeItemInIndex => "The GSI was charged for the whole item. It pays only for its entry.",
            Self::MissedKeyChange => {
                "The GSI was written once. When its key changes, the old entry is deleted and a new one is written."
            }
            Self::DoubledIndex => "The GSI's units were doubled. A transaction doubles only the table's.",
            Self::Multiplied => "The capacity was multiplied by the units for an item. Divide it by them.",
        };
        text.to_owned()
    }
}

/// The size of one item, as the table charges for it.
fn table_item(problem: &Problem) -> Bytes {
    problem.operation.size.max(problem.operation.before.unwrap_or_default())
}

/// Equal to the two decimals that someone would type.
fn same(one: f64, other: f64) -> bool {
    (one - other).abs() < 0.0051
}

impl Problem {
    pub fn is_right(&self, reply: f64) -> bool {
        same(reply, self.answer())
    }

    /// Every slip that leads to this wrong answer. A figure alone cannot tell them apart.
    pub fn slips(&self, reply: f64) -> Vec<Slip> {
        let fits = |slip: &Slip| slip.answer(self).is_some_and(|answer| same(answer, reply));
        if self.is_right(reply) { Vec::new() } else { Slip::ALL.into_iter().filter(fits).collect() }
    }
}
