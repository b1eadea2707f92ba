//! The price list in `data/dax-prices.csv`: a row for each type of node in each Region that has a price for it.

use std::sync::LazyLock;

use super::prices::Region;
use crate::calc::float::decimal;
use crate::calc::quantity::{Bytes, Money};

pub const BUNDLED_DAX_PRICES: &str = include_str!("../../../data/dax-prices.csv");

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodePrice<'a> {
    pub region: &'a str,
    /// Such as `dax.r5.large`.
    pub node_type: &'a str,
    pub memory: Bytes,
    pub hourly: Money,
    pub published: &'a str,
}

pub fn node_prices(region: &Region) -> impl Iterator<Item = NodePrice<'static>> {
    static PRICES: LazyLock<Vec<NodePrice>> =
        LazyLock::new(|| read_dax_prices(BUNDLED_DAX_PRICES).expect("the tests read the bundled prices"));
    PRICES.iter().copied().filter(|price| price.region == region.code)
}

/// `None` if a row is incomplete.
pub fn read_dax_prices(text: &str) -> Option<Vec<NodePrice<'_>>> {
    text.lines().skip(1).map(read_row).collect()
}

fn read_row(line: &str) -> Option<NodePrice<'_>> {
    let [region, node_type, memory, hourly, published] = Vec::from_iter(line.split(','))[..] else {
        return None;
    };
    Some(NodePrice {
        region,
        node_type,
        memory: Bytes::GB * decimal(memory)?,
        hourly: Money(decimal(hourly)?),
        published,
    })
}
