//! Lays DAX's offer file over its price list.

use std::collections::BTreeMap;

use dynamodb_capacity::calc::read_dax_prices;

use super::offer::{self, Node, Offer};
use super::update::{Update, UpdateError};

/// A node that the offer file lacks keeps its price and its date.
pub fn update(csv: &str, offer: &Offer) -> Result<Update, UpdateError> {
    let offered = offer::nodes(offer)?;
    if offered.is_empty() {
        return Err(UpdateError::Empty);
    }
    let name = |node: &Node| format!("{} {}", node.region, node.node_type);
    let mut rows = BTreeMap::new();
    for node in csv::Reader::from_reader(csv.as_bytes()).deserialize() {
        let node: Node = node?;
        rows.insert(name(&node), node);
    }
    let mut update = Update::default();
    for mut node in offered {
        // A type of node has the same memory in every Region.
        if let Some(known) = rows.values().find(|known| known.node_type == node.node_type) {
            node.memory_gib.clone_from(&known.memory_gib);
        }
        if node.memory_gib.is_empty() {
            update.skipped.push(name(&node));
            continue;
        }
        update.listed += 1;
        let old = rows.insert(name(&node), node.clone()).map_or("no price".to_owned(), |old| old.usd_hour);
        if old.parse::<f64>().ok() != node.usd_hour.parse().ok() {
            update.changes.push(format!("{}: {old} -> {}", name(&node), node.usd_hour));
        }
    }
    update.kept = rows.len().saturating_sub(update.listed);
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.values().try_for_each(|node| writer.serialize(node))?;
    writer.flush().map_err(csv::Error::from)?;
    update.csv = String::from_utf8_lossy(writer.get_ref()).into_owned();
    read_dax_prices(&update.csv).ok_or(UpdateError::Unloadable)?;
    Ok(update)
}
