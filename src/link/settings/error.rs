//! Why a value is refused.

use crate::calc::Bounds;
use crate::text::notice::{crossed, foreign_replica};
use crate::text::number::number;
use crate::text::{input, typed_date};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingError {
    #[error(transparent)]
    Typed(#[from] input::InputError),
    #[error(transparent)]
    Date(#[from] typed_date::DateError),
    #[error("It must be from {0} to {1}.")]
    Range(String, String),
    #[error("It must be a whole number.")]
    NotWhole,
    #[error("It is too close to zero. Enter 0, or at least a billionth.")]
    TooSmall,
    #[error("The limit is {0}.")]
    Limit(String),
    #[error("“{0}” is not one of {1}.")]
    Choice(String, String),
    #[error("“{0}” is not a Region with known prices. Use a code such as eu-west-1.")]
    Region(String),
    #[error("A name has 3 to 255 letters, digits, underscores, hyphens or dots.")]
    Name,
    #[error("Another index is named {0}.")]
    NameTaken(String),
    #[error("No index is named “{0}”.")]
    NoSuchIndex(String),
    #[error("Only a Query or a Scan can read an index.")]
    CannotReadIndex,
    #[error("A written item has at least 1 B. A size of 0 is for a read or a DeleteItem that finds no item.")]
    CannotMiss,
    #[error("The first operation must be a read, and the second a write.")]
    FirstTwo,
    #[error("The minimum, {0}, is above the maximum, {1}.")]
    Crossed(u64, u64),
    #[error("{}", crossed(.0))]
    CrossedBySchedule(Bounds),
    #[error("{}", foreign_replica(.0))]
    ForeignReplica(String),
    #[error("{0} is the table's own Region, so it does not count as another.")]
    HomeReplica(String),
    #[error("A request cannot return more items than the {} that it examines. The cost depends on the items examined.", number(*.0 as f64))]
    MoreReturned(u64),
    #[error("Write each action as its time, days, minimum and maximum: 08:45/mon-fri/800/4000.")]
    Schedule,
    #[error("Write each action as time/date/minimum/maximum/name, such as 11:50/2027-11-26/3000//sale.")]
    OneOff,
    #[error("Give 24 numbers from 0 to 100, one for each hour, not {0}.")]
    Curve(usize),
    #[error("Write read or write, or for a GSI gsi1-read or gsi1-write.")]
    Lane,
    #[error("“{0}” is not the key of an input.")]
    NotLockable(String),
    #[error("There is no such key.")]
    UnknownKey,
}
