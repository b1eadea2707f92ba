//! What has capacity of its own: the reads and the writes of the table, and of each GSI.

use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    Read,
    Write,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Read, Self::Write];

    pub fn opposite(self) -> Self {
        self.pick(Self::Write, Self::Read)
    }

    pub fn pick<T>(self, read: T, write: T) -> T {
        match self {
            Self::Read => read,
            Self::Write => write,
        }
    }
}

/// One value for reads and one for writes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pair<T> {
    pub read: T,
    pub write: T,
}

impl<T> Pair<T> {
    pub fn from_fn(mut make: impl FnMut(Direction) -> T) -> Self {
        Self { read: make(Direction::Read), write: make(Direction::Write) }
    }
}

impl<T> Index<Direction> for Pair<T> {
    type Output = T;
    fn index(&self, direction: Direction) -> &T {
        direction.pick(&self.read, &self.write)
    }
}

impl<T> IndexMut<Direction> for Pair<T> {
    fn index_mut(&mut self, direction: Direction) -> &mut T {
        direction.pick(&mut self.read, &mut self.write)
    }
}

/// An LSI is not one, because it draws on the table's capacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resource {
    Table,
    /// Its number among the GSIs, from 1, as in a link's keys.
    Gsi(usize),
}

impl Resource {
    /// The table, then this many GSIs.
    pub fn all(gsis: usize) -> impl Iterator<Item = Self> + Clone {
        (0..=gsis).map(|position| if position == 0 { Self::Table } else { Self::Gsi(position) })
    }

    /// Where it comes in `all`.
    pub fn position(self) -> usize {
        match self {
            Self::Table => 0,
            Self::Gsi(number) => number,
        }
    }

    pub fn lane(self, direction: Direction) -> Lane {
        Lane { resource: self, direction }
    }

    pub fn lanes(self) -> [Lane; 2] {
        [self.lane(Direction::Read), self.lane(Direction::Write)]
    }
}

/// The reads or the writes of the table or of one GSI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lane {
    pub resource: Resource,
    pub direction: Direction,
}

impl Lane {
    pub const fn table(direction: Direction) -> Self {
        Self { resource: Resource::Table, direction }
    }

    pub fn is_table(self) -> bool {
        self.resource == Resource::Table
    }
}

/// One value for each lane.
#[derive(Clone, Debug, PartialEq)]
pub struct PerLane<T>(Vec<Pair<T>>);

impl<T> PerLane<T> {
    pub fn table_alone(values: Pair<T>) -> Self {
        Self(vec![values])
    }

    pub fn add_gsi(&mut self, values: Pair<T>) {
        self.0.push(values);
    }

    pub fn resources(&self) -> impl Iterator<Item = Resource> + Clone + use<T> {
        Resource::all(self.0.len() - 1)
    }

    pub fn lanes(&self) -> impl Iterator<Item = Lane> + use<T> {
        self.resources().flat_map(Resource::lanes)
    }

    pub fn pairs(&self) -> impl Iterator<Item = &Pair<T>> {
        self.0.iter()
    }

    /// `None` for a lane of a GSI that is not there.
    pub fn get(&self, lane: Lane) -> Option<&T> {
        Some(&self.0.get(lane.resource.position())?[lane.direction])
    }

    pub fn map<U>(&self, mut make: impl FnMut(Lane, &T) -> U) -> PerLane<U> {
        let pair = |resource: Resource| {
            Pair::from_fn(|direction| make(resource.lane(direction), &self[resource][direction]))
        };
        self.resources().map(pair).collect()
    }
}

impl<T> FromIterator<Pair<T>> for PerLane<T> {
    fn from_iter<I: IntoIterator<Item = Pair<T>>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl<T> Index<Resource> for PerLane<T> {
    type Output = Pair<T>;
    fn index(&self, resource: Resource) -> &Pair<T> {
        &self.0[resource.position()]
    }
}

impl<T> Index<Lane> for PerLane<T> {
    type Output = T;
    fn index(&self, lane: Lane) -> &T {
        &self[lane.resource][lane.direction]
    }
}

impl<T> IndexMut<Lane> for PerLane<T> {
    fn index_mut(&mut self, lane: Lane) -> &mut T {
        &mut self.0[lane.resource.position()][lane.direction]
    }
}
