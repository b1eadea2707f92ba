//! Lays an offer file's prices over the price list.

use std::collections::BTreeMap;
use std::fmt;

use dynamodb_capacity::calc::read_prices;

use super::offer::{self, FREE_TIERS, Offer, OfferError, Row};

#[derive(Debug, thiserror::Error)]
pub enum UpdateError {
    #[error(transparent)]
    Offer(#[from] OfferError),
    #[error("The price list is not CSV ({0}).")]
    Csv(#[from] csv::Error),
    #[error("The offer file lists no prices for any Region.")]
    Empty,
    #[error("{region} would lack prices that every bill needs. The offer file has none for: {columns}.")]
    Incomplete { region: String, columns: String },
    #[error("The price list would not load: one of its rows is incomplete.")]
    Unloadable,
}

#[derive(Debug, Default)]
pub struct Update {
    pub csv: String,
    /// A line for each price that changed and each row that is new.
    pub changes: Vec<String>,
    /// New rows that lack a price which every bill needs.
    pub skipped: Vec<String>,
    pub listed: usize,
    pub kept: usize,
}

pub fn update(csv: &str, offer: &Offer) -> Result<Update, UpdateError> {
    let offered = offer::rows(offer)?;
    if offered.is_empty() {
        return Err(UpdateError::Empty);
    }
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let header: Vec<String> = reader.headers()?.iter().map(str::to_owned).collect();
    let mut rows = BTreeMap::new();
    for row in reader.deserialize() {
        let row: Row = row?;
        rows.insert(cell(&row, "code").to_owned(), row);
    }

    let mut update = Update::default();
    for (code, mut row) in offered {
        // No free range is an allowance of nothing, unlike a missing price.
        for (_, free) in FREE_TIERS {
            row.entry(free.to_owned()).or_insert_with(|| "0".to_owned());
        }
        let complete = read_prices(&write(&header, [&row])?).is_some();
        match rows.get(&code) {
            Some(old) if complete => {
                // The offer file has older names, such as "EU (Ireland)".
                row.insert("name".to_owned(), cell(old, "name").to_owned());
                update.changes.extend(changes(&header, old, &row));
            }
            Some(old) => {
                let lost = |column: &&str| cell(&row, column).is_empty() && !cell(old, column).is_empty();
                let columns: Vec<&str> = header.iter().map(String::as_str).filter(lost).collect();
                return Err(UpdateError::Incomplete { region: code, columns: columns.join(", ") });
            }
            None if complete => update.changes.push(format!("{code}: new Region")),
            None => {
                update.skipped.push(code);
                continue;
            }
        }
        update.listed += 1;
        rows.insert(code, row);
    }
    update.kept = rows.len() - update.listed;
    update.csv = write(&header, rows.values())?;
    read_prices(&update.csv).ok_or(UpdateError::Unloadable)?;
    Ok(update)
}

fn cell<'a>(row: &'a Row, column: &str) -> &'a str {
    row.get(column).map_or("", String::as_str)
}

fn changes(header: &[String], old: &Row, new: &Row) -> Vec<String> {
    let shown = |row, column| Some(cell(row, column)).filter(|cell| !cell.is_empty()).unwrap_or("no price");
    let price = |row, column| cell(row, column).parse::<f64>().ok();
    let changed = header.iter().map(String::as_str).filter(|column| price(old, column) != price(new, column));
    changed
        .map(|column| {
            format!("{} {column}: {} -> {}", cell(new, "code"), shown(old, column), shown(new, column))
        })
        .collect()
}

fn write<'a>(header: &[String], rows: impl IntoIterator<Item = &'a Row>) -> Result<String, csv::Error> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header)?;
    for row in rows {
        writer.write_record(header.iter().map(|column| cell(row, column)))?;
    }
    writer.flush()?;
    Ok(String::from_utf8_lossy(writer.get_ref()).into_owned())
}

impl fmt::Display for Update {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for change in &self.changes {
            writeln!(out, "{change}")?;
        }
        if self.changes.is_empty() {
            writeln!(out, "No price changed.")?;
        }
        for code in &self.skipped {
            writeln!(out, "{code}: left out, since the offer file lacks some of its figures")?;
        }
        writeln!(out, "Rows from the offer file: {}. Kept as they were: {}.", self.listed, self.kept)
    }
}
