//! An item's size in words.

use super::capitalised;
use super::figure::Figure;
use super::input::cut;
use super::number::{counted, number, percent, size};
use super::prose::{Prose, prose};
use crate::calc::{Access, AttributeSize, Band, Bytes, Direction, Fit, ItemReport, STEP, limits};

pub const PARTS_HEAD: &[&str] = &["Attribute", "Name", "Value", "Bytes"];
pub const REQUESTS_HEAD: &[&str] = &["Request", "Calculation", "Units"];
pub const BEYOND_ONE_ITEM: &str = "A Query or Scan adds up the sizes of its items, and then rounds once. \
    A write also uses units in each index that it changes.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `{"a": "x"}`
    Plain,
    /// `{"a": {"S": "x"}}`
    DynamoDb,
}

impl Notation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain JSON",
            Self::DynamoDb => "DynamoDB JSON",
        }
    }
}

/// A user's name on one line of at most that many letters.
pub fn shortened(name: &str, most: usize) -> String {
    cut(name, most).replace(char::is_control, " ")
}

pub fn bytes(size: Bytes) -> String {
    counted(size.0, "byte")
}

pub fn headline(report: &ItemReport) -> Prose {
    let subject = match report.count {
        1 => "This item is".to_owned(),
        count => format!("These {} average", counted(count as f64, "item")),
    };
    prose!("{} {}", subject, Prose::figure(Figure::ItemBytes(report.mean)))
}

/// What follows from the size.
pub fn consequence(report: &ItemReport) -> String {
    match report.fit {
        Fit::Over { .. } if report.count == 1 => "It is too large for DynamoDB.".to_owned(),
        Fit::Over { items: 1, .. } => "One of them is too large for DynamoDB.".to_owned(),
        Fit::Over { items, .. } => format!("{} of them are too large for DynamoDB.", number(items as f64)),
        Fit::Within { .. } => format!(
            "{} write uses {}, and a strongly consistent read uses {}.",
            if report.count == 1 { "A" } else { "On average, a" },
            counted(report.units(Access::Write).0, "unit"),
            number(report.units(Access::StrongRead).0)
        ),
    }
}

pub fn oversized() -> String {
    format!(
        "DynamoDB cannot store an item over {}. Split it, compress it or keep its large values in S3.",
        size(limits::ITEM_SIZE)
    )
}

/// The distance to the steps on either side, and to the limit.
pub fn distances(report: &ItemReport) -> Vec<Prose> {
    let (typical, largest) =
        if report.count == 1 { ("this item", "It") } else { ("the median item", "The largest") };
    let step = |direction: Direction| {
        let rounding = &report.rounding[direction];
        let one = direction.pick("read", "write");
        let less = rounding
            .excess
            .map(|excess| prose!(" With {} less, it would cost one step less.", bytes(excess)));
        prose!(
            "A {} is billed in steps of {}, and {} can grow by {} before it costs more.{}",
            one,
            size(STEP[direction]),
            typical,
            bytes(rounding.room),
            less.unwrap_or_default()
        )
    };
    match report.fit {
        Fit::Within { room } => vec![
            step(Direction::Write),
            step(Direction::Read),
            prose!("{} is {} under the limit of {}.", largest, bytes(room), size(limits::ITEM_SIZE)),
        ],
        Fit::Over { by, .. } => {
            vec![prose!("{} is {} over the limit.", largest, bytes(by)), oversized().into()]
        }
    }
}

/// Each kind of request, with its working and its units.
pub fn requests(report: &ItemReport) -> Vec<Vec<Prose>> {
    let row = |access: Access| {
        let direction = access.direction();
        let units = report.units(access).0;
        let steps = counted(report.rounding[direction].mean_steps, "step");
        let working = prose!("{} of {} × {}", steps, size(STEP[direction]), number(access.factor()));
        vec![capitalised(super::access(access)).into(), working, number(units).into()]
    };
    Access::ALL.map(row).to_vec()
}

pub fn attributes_title(report: &ItemReport) -> Prose {
    let Some(part) = report.parts.first() else { return Prose::default() };
    prose!("“{}” takes {} of the bytes", shortened(&part_name(report, part), 40), percent(part.share))
}

pub fn part_name(report: &ItemReport, part: &AttributeSize) -> String {
    let others = || format!("{} others", number((report.attributes + 1 - report.parts.len()) as f64));
    part.name.as_ref().map_or_else(others, |name| shortened(name, 255))
}

pub fn part_figures(part: &AttributeSize) -> String {
    format!("{} B · {}", number(part.size.0), percent(part.share))
}

/// Each part's name, value and whole, in bytes.
pub fn parts(report: &ItemReport) -> Vec<Vec<Prose>> {
    let row = |part: &AttributeSize| {
        let cell = |size: Bytes| number(size.0).into();
        vec![part_name(report, part).into(), cell(part.name_size), cell(part.value_size), cell(part.size)]
    };
    report.parts.iter().map(row).collect()
}

pub fn names(report: &ItemReport) -> Prose {
    prose!(
        "Attribute names count too. Those at the top level take {} of the bytes.",
        percent(report.name_share)
    )
}

/// Its label and its figures.
pub fn band(band: &Band) -> (String, String) {
    (
        format!("Up to {}", size(band.up_to)),
        format!("{} · {}", counted(band.items as f64, "item"), percent(band.share)),
    )
}

pub fn spread_title(report: &ItemReport) -> Prose {
    prose!("Half of the items are {} or less, and 95% are {} or less", size(report.median), size(report.p95))
}

pub fn spread(report: &ItemReport) -> Prose {
    prose!(
        "The items are from {} to {}. Each is rounded up separately, so the units come from the average of the rounded sizes.",
        bytes(report.smallest),
        bytes(report.largest)
    )
}
