//! Every setting of a scenario by its key. Links, saved files and form fields all go through here,
//! so each value is read, checked and written in one place. `docs/links.md` lists the keys.

mod keys;
mod tables;
mod times;
mod values;

use thiserror::Error;

pub use keys::{Path, all_keys, conflict, covers, get, path, set};
pub use times::day_names;
pub use values::{Choices, KINDS, MODES, SHAPES, TERMS, choose, name_of};

use super::number::number;
use super::typed;
use crate::calc::quantity::Direction;
use crate::calc::schedule::Bounds;

#[derive(Clone, Debug, Error, PartialEq)]
pub enum Error {
    #[error(transparent)]
    Typed(#[from] typed::Error),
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
    #[error("The first operation must be a read, and the second a write.")]
    FirstTwo,
    #[error("The minimum, {0}, is above the maximum, {1}.")]
    Crossed(u64, u64),
    #[error("{}", crossed(.0))]
    CrossedBySchedule(Bounds),
    #[error("{0} cannot be a replica of this table: GovCloud replicates only within GovCloud.")]
    ForeignReplica(String),
    #[error("Write each action as its time, days, minimum and maximum: 08:45/mon-fri/800/4000.")]
    Schedule,
    #[error("Give 24 numbers from 0 to 100, one for each hour, not {0}.")]
    Curve(usize),
    #[error("“{0}” is not the key of an input.")]
    NotLockable(String),
    #[error("There is no such key.")]
    UnknownKey,
}

fn crossed(bounds: &Bounds) -> String {
    let bound = |name: &str, units: u64, action: Option<usize>| match action {
        Some(position) => {
            format!("the {name} of scheduled action {}, {}", position + 1, number(units as f64))
        }
        None => format!("the {name}, {}", number(units as f64)),
    };
    format!(
        "{}, is above {}. Change one of them.",
        super::words::capitalised(&bound("minimum", bounds.min, bounds.min_from)),
        bound("maximum", bounds.max, bounds.max_from)
    )
}

/// What the keys of a lane's policy start with: `read`, or `gsi2-write`.
pub fn lane_prefix(resource: usize, direction: Direction) -> String {
    let direction = direction.pick("read", "write");
    if resource == 0 { direction.to_owned() } else { format!("gsi{resource}-{direction}") }
}
