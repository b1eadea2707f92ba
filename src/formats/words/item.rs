//! An item's size in words.

use super::{capitalised, units};
use crate::calc::item::{Band, Fit, ItemReport, Oversized, Part};
use crate::calc::quantity::{Bytes, Direction};
use crate::calc::units::{Access, STEP};
use crate::formats::items::Items;
use crate::formats::number::{counted, number, percent, size};

/// A user's name on one line of at most that many letters.
pub fn shortened(name: &str, most: usize) -> String {
    let mut letters = name.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(most).collect();
    if letters.next().is_some() { start + "…" } else { start }
}

pub fn bytes(size: Bytes) -> String {
    counted(size.0, "byte")
}

/// What stands before and after the size in the headline.
pub fn headline(report: &ItemReport) -> (String, String) {
    let before = match report.count {
        1 => "This item is ".to_owned(),
        count => format!("These {} average ", counted(count as f64, "item")),
    };
    let cost = |access| counted(report.units(access).0, "unit");
    let after = match report.fit {
        Fit::Over { .. } if report.count == 1 => ": too large for DynamoDB".to_owned(),
        Fit::Over { items, .. } => format!(", with {} too large for DynamoDB", number(items as f64)),
        Fit::Within { .. } => {
            format!(
                ": {} to write, {} to read strongly",
                cost(Access::Write),
                number(report.units(Access::StrongRead).0)
            )
        }
    };
    (before, after)
}

/// The distance to the steps on either side, and to 400 KB.
pub fn distances(report: &ItemReport) -> Vec<String> {
    let (typical, largest) =
        if report.count == 1 { ("it", "It") } else { ("the median item", "The largest") };
    let step = |direction: Direction| {
        let (rounding, one) = (&report.rounding[direction], direction.pick("read", "write"));
        let less = rounding.excess.map(|excess| format!(" With {} less, it drops a step.", bytes(excess)));
        format!(
            "A {one} is billed in steps of {}: {typical} can grow by {} before the next.{}",
            size(STEP[direction]),
            bytes(rounding.room),
            less.unwrap_or_default()
        )
    };
    match report.fit {
        Fit::Within { room } => vec![
            step(Direction::Write),
            step(Direction::Read),
            format!("{largest} is {} under the limit of 400 KB.", bytes(room)),
        ],
        Fit::Over { by, .. } => {
            vec![format!("{largest} is {} over the limit.", bytes(by)), Oversized.to_string()]
        }
    }
}

/// Each kind of request, with its working and its units.
pub fn requests(report: &ItemReport) -> Vec<Vec<String>> {
    let row = |access: Access| {
        let (direction, units) = (access.direction(), report.units(access).0);
        let steps = counted(report.rounding[direction].mean_steps, "step");
        let working = format!("{steps} of {} × {}", size(STEP[direction]), number(access.factor()));
        vec![capitalised(units::access(access)), working, number(units)]
    };
    Access::ALL.map(row).to_vec()
}

pub fn attributes_title(report: &ItemReport) -> String {
    let largest = report.parts.first().map(|part| (shortened(&part_name(report, part), 40), part.share));
    largest.map(|(name, share)| format!("“{name}” takes {} of the bytes", percent(share))).unwrap_or_default()
}

pub fn part_name(report: &ItemReport, part: &Part) -> String {
    let others = || format!("{} others", number((report.attributes + 1 - report.parts.len()) as f64));
    part.name.as_ref().map_or_else(others, |name| shortened(name, 255))
}

pub fn part_figures(part: &Part) -> String {
    format!("{} B · {}", number(part.size.0), percent(part.share))
}

/// Each part's name, value and whole, in bytes.
pub fn parts(report: &ItemReport) -> Vec<Vec<String>> {
    let row = |part: &Part| {
        vec![
            part_name(report, part),
            number(part.name_size.0),
            number(part.value_size.0),
            number(part.size.0),
        ]
    };
    report.parts.iter().map(row).collect()
}

pub fn names(report: &ItemReport) -> String {
    format!("Attribute names count too. The top-level ones take {} of the bytes.", percent(report.name_share))
}

/// Its label and its figures.
pub fn band(band: &Band) -> (String, String) {
    (
        format!("Up to {}", size(band.up_to)),
        format!("{} · {}", counted(band.items as f64, "item"), percent(band.share)),
    )
}

pub fn spread_title(report: &ItemReport) -> String {
    format!("Half are {} or less, and 95% are {} or less", size(report.median), size(report.p95))
}

pub fn spread(report: &ItemReport) -> String {
    format!(
        "From {} to {}. Each item is rounded up on its own, so the units are the mean of the rounded sizes.",
        bytes(report.smallest),
        bytes(report.largest)
    )
}

pub fn read_as(items: &Items) -> String {
    let wrapper = if items.unwrapped { ", without the request or response around it" } else { "" };
    format!("Read as {}{wrapper}.", items.notation.name())
}

/// What may have been read otherwise than it was meant.
pub fn warnings(items: &Items) -> Vec<String> {
    let untyped = items.untyped_line.map(|line| {
        format!(
            "Line {line} has no DynamoDB type, though other attributes have. So this is read as plain JSON, and \
             the types count as data. If it is meant as DynamoDB JSON, give that value a type."
        )
    });
    let repeat = items.repeat.as_ref().map(|(line, name)| {
        format!("Line {line} repeats the name {name}. Only its last value counts, as in AWS's SDKs.")
    });
    untyped.into_iter().chain(repeat).collect()
}
