//! How often a table or GSI may lower its capacity. Reads and writes share the allowance.

use super::rules::{DECREASE_WAIT, DECREASES};
use crate::calc::lane::Direction;
use crate::calc::quantity::MINUTES_PER_DAY;

pub struct Allowance {
    week_offset: usize,
    /// The minute of the last decrease, and how many its UTC day has had.
    last: usize,
    taken: u32,
    /// Which of reads and writes gets a decrease when both ask in one minute. They take turns.
    pub first: Direction,
}

impl Allowance {
    pub fn new(week_offset: usize) -> Self {
        Self { week_offset, last: 0, taken: 0, first: Direction::Write }
    }

    /// A refusal gives the minute from which there is a decrease again.
    pub fn take(&mut self, minute: usize, direction: Direction) -> Result<(), usize> {
        let next_day = self.last + MINUTES_PER_DAY - (self.week_offset + self.last) % MINUTES_PER_DAY;
        let free_from = next_day.min(self.last + DECREASE_WAIT);
        if self.taken >= DECREASES && minute < free_from {
            return Err(free_from);
        }
        self.taken = if minute < next_day { self.taken + 1 } else { 1 };
        self.last = minute;
        self.first = direction.opposite();
        Ok(())
    }
}
