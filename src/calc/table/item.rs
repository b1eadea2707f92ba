//! The size of an item (DG/CapacityUnitCalculations), and what a sample of items costs.

use super::operation::Operation;
use super::units::{Access, STEP, steps};
use super::workload::Workload;
use crate::calc::lane::{Direction, Pair};
use crate::calc::limits;
use crate::calc::quantity::{Bytes, Percent, Units, round_up};

/// A boolean or a null. Strings and binaries take their own bytes, and a set its members'.
pub const FLAG_BYTES: usize = 1;

/// The attributes that a report names. The rest are added together.
const NAMED_ATTRIBUTES: usize = 12;

/// A list or a map whose `members` take `bytes` in all, a map's keys included.
pub fn document_bytes(members: usize, bytes: usize) -> usize {
    3 + members + bytes
}

/// A number whose first and last non-zero digits stand at these powers of ten, or `None` for zero.
///
/// AWS gives only an approximation. This rule fits every measurement published in
/// <https://github.com/paritysuite/dynamodb-conformance>: digits pair up from the decimal point.
pub fn number_bytes(powers: Option<(i64, i64)>, negative: bool) -> usize {
    powers.map_or(1, |(first, last)| {
        let pairs = first.div_euclid(2) - last.div_euclid(2) + 1;
        (1 + pairs as usize + usize::from(negative)).min(21)
    })
}

/// A top-level attribute, totalled over the items that have it.
#[derive(Clone, Debug, PartialEq)]
pub struct AttributeTotal {
    pub name: String,
    pub items: usize,
    pub value_bytes: usize,
}

impl AttributeTotal {
    fn name_bytes(&self) -> usize {
        self.name.len() * self.items
    }

    fn bytes(&self) -> usize {
        self.name_bytes() + self.value_bytes
    }
}

/// One bar of the chart by attribute. The sizes are means over all items, so the bars add up to the mean.
#[derive(Clone, Debug, PartialEq)]
pub struct AttributeSize {
    /// `None` for all the smaller attributes together.
    pub name: Option<String>,
    pub name_size: Bytes,
    pub value_size: Bytes,
    pub size: Bytes,
    /// Of all bytes.
    pub share: Percent,
}

/// The items that round up to the same number of steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub steps: f64,
    pub up_to: Bytes,
    pub items: usize,
    /// Of all items.
    pub share: Percent,
}

/// How the items fall on the 4 KB steps of a read or the 1 KB steps of a write.
#[derive(Clone, Debug, PartialEq)]
pub struct Rounding {
    /// The mean of the rounded sizes, which is what DynamoDB charges.
    pub mean_steps: f64,
    /// The mean size rounded, which is not.
    pub steps_of_mean: f64,
    /// What the median item can gain before it costs a step more.
    pub room: Bytes,
    /// What it must lose to cost a step less, unless it is on the first.
    pub excess: Option<Bytes>,
    /// Smallest first, and only those that hold an item.
    pub bands: Vec<Band>,
}

/// Where the largest item stands against 400 KB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    Within { room: Bytes },
    Over { by: Bytes, items: usize },
}

/// Everything that the page says about one item or several.
#[derive(Clone, Debug, PartialEq)]
pub struct ItemReport {
    pub count: usize,
    pub mean: Bytes,
    pub smallest: Bytes,
    /// This and `p95` are sizes of real items, by nearest rank.
    pub median: Bytes,
    pub p95: Bytes,
    pub largest: Bytes,
    /// Largest first.
    pub parts: Vec<AttributeSize>,
    /// Distinct top-level attributes.
    pub attributes: usize,
    /// Of all bytes, those that their names take.
    pub name_share: Percent,
    pub rounding: Pair<Rounding>,
    pub fit: Fit,
}

/// The items cannot be used, because DynamoDB cannot store the largest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Oversized;

impl ItemReport {
    /// `None` if there are no items.
    pub fn new(mut sizes: Vec<f64>, attributes: Vec<AttributeTotal>) -> Option<Self> {
        sizes.sort_unstable_by(f64::total_cmp);
        let largest = Bytes(*sizes.last()?);
        let count = sizes.len();
        let total: f64 = sizes.iter().sum();
        let mean = Bytes(total / count as f64);
        let rank = |share: f64| Bytes(sizes[round_up(share * count as f64) as usize - 1]);
        let median = rank(0.5);
        let fit = match sizes.iter().filter(|&&size| size > limits::ITEM_SIZE.0).count() {
            0 => Fit::Within { room: limits::ITEM_SIZE - largest },
            items => Fit::Over { by: largest - limits::ITEM_SIZE, items },
        };
        Some(Self {
            count,
            mean,
            smallest: Bytes(sizes[0]),
            median,
            p95: rank(0.95),
            largest,
            attributes: attributes.len(),
            name_share: Percent::share(
                attributes.iter().map(AttributeTotal::name_bytes).sum::<usize>() as f64,
                total,
            ),
            parts: parts(attributes, count as f64, total),
            rounding: Pair::from_fn(|direction| rounding(direction, &sizes, mean, median)),
            fit,
        })
    }

    /// The mean units of a request for one of these items.
    pub fn units(&self, access: Access) -> Units {
        Units(self.rounding[access.direction()].mean_steps * access.factor())
    }

    /// Makes these the items of the first read and first write, where their size counts.
    pub fn carry_into(&self, workload: &mut Workload) -> Result<(), Oversized> {
        workload
            .sized_directions()
            .into_iter()
            .try_for_each(|direction| self.carry_to(workload.first_mut(direction)))
    }

    pub fn carry_to(&self, operation: &mut Operation) -> Result<(), Oversized> {
        let Fit::Within { .. } = self.fit else { return Err(Oversized) };
        let rounding = &self.rounding[operation.direction()];
        operation.size = self.mean;
        operation.mean_steps = Some(rounding.mean_steps).filter(|&mean| mean != rounding.steps_of_mean);
        Ok(())
    }
}

fn parts(mut attributes: Vec<AttributeTotal>, count: f64, total: f64) -> Vec<AttributeSize> {
    let part = |name: Option<String>, name_bytes: usize, value_bytes: usize| {
        let bytes = (name_bytes + value_bytes) as f64;
        AttributeSize {
            name,
            name_size: Bytes(name_bytes as f64 / count),
            value_size: Bytes(value_bytes as f64 / count),
            size: Bytes(bytes / count),
            share: Percent::share(bytes, total),
        }
    };
    let mut parts = Vec::new();
    // There may be a million attributes and only the largest few are named, so each is picked out in turn.
    // A single attribute left over is named too.
    while (parts.len() < NAMED_ATTRIBUTES || attributes.len() == 1)
        && let Some(largest) = (0..attributes.len()).rev().max_by_key(|&at| attributes[at].bytes())
    {
        let attribute = attributes.remove(largest);
        parts.push(part(Some(attribute.name.clone()), attribute.name_bytes(), attribute.value_bytes));
    }
    if !attributes.is_empty() {
        let names = attributes.iter().map(AttributeTotal::name_bytes).sum();
        parts.push(part(None, names, attributes.iter().map(|attribute| attribute.value_bytes).sum()));
    }
    parts
}

fn rounding(direction: Direction, sorted: &[f64], mean: Bytes, median: Bytes) -> Rounding {
    let step = STEP[direction];
    let steps_of = |size: f64| steps(direction, Bytes(size));
    let count = sorted.len() as f64;
    let bands: Vec<Band> = sorted
        .chunk_by(|&a, &b| steps_of(a) == steps_of(b))
        .map(|sizes| {
            let steps = steps_of(sizes[0]);
            Band {
                steps,
                up_to: step * steps,
                items: sizes.len(),
                share: Percent::share(sizes.len() as f64, count),
            }
        })
        .collect();
    let ceiling = step * steps_of(median.0);
    Rounding {
        mean_steps: bands.iter().map(|band| band.steps * band.items as f64).sum::<f64>() / count,
        steps_of_mean: steps_of(mean.0),
        room: ceiling - median,
        excess: (ceiling > step).then(|| median - (ceiling - step)),
        bands,
    }
}
