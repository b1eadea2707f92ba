//! What is asked of the table: its operations, and how their traffic moves over time.

use super::operation::{Kind, Operation};
use crate::calc::lane::{Direction, Pair};
use crate::calc::quantity::{Bytes, Percent};
use crate::calc::traffic::shape::Shape;
use crate::calc::traffic::trace::{Metric, Series, SharedTrace};

#[derive(Clone, Debug, PartialEq)]
pub struct Workload {
    /// It starts with one read and one write, which the simple form edits and which cannot be removed.
    pub operations: Vec<Operation>,
    pub shape: Shape,
    /// Recorded traffic. It takes the place of the operations' rates and the shape.
    pub trace: Option<SharedTrace>,
    pub trace_scale: f64,
    /// Of all traffic, each month.
    pub growth: Percent,
    /// The share of the cacheable reads that never reach the table. It is no setting: only a plan for the table
    /// behind a cache has any.
    pub cached: Percent,
    /// The share of the table's traffic that goes to its hottest key.
    pub hot_key: Percent,
    /// On-demand's, in units a second. `None`: the table has already seen this traffic's peak. 0: a new table.
    pub previous_peak: Pair<Option<u64>>,
    pub clues: Vec<Clue>,
}

/// Something that an exam question says about the workload, or about what the company wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    Steady,
    Predictable,
    Gradual,
    Spiky,
    KnownJump,
    RarelyUsed,
    NewApplication,
    SettlesLater,
    LowestCost,
    LeastOverhead,
    CanCommit,
}

impl Default for Workload {
    fn default() -> Self {
        Self {
            operations: vec![Operation::new(Kind::GetItem), Operation::new(Kind::PutItem)],
            shape: Shape::default(),
            trace: None,
            trace_scale: 1.0,
            growth: Percent(0.0),
            cached: Percent(0.0),
            hot_key: Percent(0.0),
            previous_peak: Pair::default(),
            clues: Vec::new(),
        }
    }
}

impl Workload {
    /// The direction that the operation at this position must have, if it is one of the simple form's two.
    pub fn fixed_direction(position: usize) -> Option<Direction> {
        Direction::BOTH.get(position).copied()
    }

    /// The first read or the first write.
    pub fn first(&self, direction: Direction) -> &Operation {
        &self.operations[direction.pick(0, 1)]
    }

    pub fn first_mut(&mut self, direction: Direction) -> &mut Operation {
        &mut self.operations[direction.pick(0, 1)]
    }

    /// The size of a stored item: the first write's, or the next best where that write finds no item.
    pub fn item_size(&self) -> Bytes {
        let mut operations = self.operations_in(Direction::Write).chain(self.operations_in(Direction::Read));
        operations.find(|operation| !operation.misses()).map_or(Bytes::KB, |operation| operation.size)
    }

    pub fn operations_in(&self, direction: Direction) -> impl Iterator<Item = &Operation> {
        self.operations.iter().filter(move |operation| operation.direction() == direction)
    }

    /// Those whose item size bears on their units. A trace of units has them already, but for requests that were throttled.
    pub fn sized_directions(&self) -> Vec<Direction> {
        let is_sized = |&direction: &Direction| {
            let counts_requests =
                |series: &Series| series.direction == direction && series.metric == Metric::Requests;
            self.trace.as_ref().is_none_or(|trace| {
                trace.series.iter().any(counts_requests)
                    || trace.throttled_series().any(|(series, _)| series.direction == direction)
            })
        };
        Direction::BOTH.into_iter().filter(is_sized).collect()
    }
}
