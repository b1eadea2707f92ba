//! AWS's offer files, read into the cells of `data/prices.csv` or `data/dax-prices.csv`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub const URL: &str =
    "https://pricing.us-east-1.amazonaws.com/offers/v1.0/aws/AmazonDynamoDB/current/index.json";
pub const DAX_URL: &str =
    "https://pricing.us-east-1.amazonaws.com/offers/v1.0/aws/AmazonDAX/current/index.json";

/// Usage type, column, and the zeros in the number of units that the column prices.
/// The first seven have a Standard-IA twin.
const PRICES: [(&str, &str, usize); 14] = [
    ("ReadRequestUnits", "read-million", 6),
    ("WriteRequestUnits", "write-million", 6),
    ("ReplWriteRequestUnits", "replicated-write-million", 6),
    ("ReadCapacityUnit-Hrs", "rcu-hour", 0),
    ("WriteCapacityUnit-Hrs", "wcu-hour", 0),
    ("ReplWriteCapacityUnit-Hrs", "replicated-wcu-hour", 0),
    ("TimedStorage-ByteHrs", "storage-gb-month", 0),
    ("TimedPITRStorage-ByteHrs", "pitr-gb-month", 0),
    ("TimedBackupStorage-ByteHrs", "backup-gb-month", 0),
    ("RestoreDataSize-Bytes", "restore-gb", 0),
    ("Streams-Requests", "streams-100k", 5),
    ("ChangeDataCaptureUnits-Kinesis", "kinesis-million", 6),
    ("ExportDataSize-Bytes", "export-gb", 0),
    ("ImportDataSize-Bytes", "import-gb", 0),
];
const BY_CLASS: usize = 7;

/// A price's column, and the column of its free tier.
pub const FREE_TIERS: [(&str, &str); 5] = [
    ("rcu-hour", "free-rcu-hours"),
    ("wcu-hour", "free-wcu-hours"),
    ("replicated-wcu-hour", "free-replicated-wcu-hours"),
    ("storage-gb-month", "free-storage-gb"),
    ("streams-100k", "free-stream-reads"),
];

#[derive(Debug, thiserror::Error)]
pub enum OfferError {
    #[error("This is not an offer file ({0}). Download {URL}.")]
    Shape(#[from] serde_json::Error),
    #[error("This is the offer file of {0}. Download {URL} or {DAX_URL}.")]
    Service(String),
    #[error("{region} has no plain US dollar price for {column}.")]
    Price { region: String, column: String },
    #[error("{region} has two values for {column}: {first} and {second}.")]
    Conflict { region: String, column: String, first: String, second: String },
}

/// A Region's cells, by column.
pub type Row = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    offer_code: String,
    publication_date: String,
    products: BTreeMap<String, Product>,
    terms: Terms,
}

#[derive(Deserialize)]
struct Product {
    attributes: BTreeMap<String, String>,
}

/// By product, then by offer. `OnDemand` means not reserved: provisioned prices are there too.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Terms {
    on_demand: BTreeMap<String, BTreeMap<String, Term>>,
    #[serde(default)]
    reserved: BTreeMap<String, BTreeMap<String, Term>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Term {
    price_dimensions: BTreeMap<String, Dimension>,
    #[serde(default)]
    term_attributes: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Dimension {
    unit: String,
    end_range: Option<String>,
    price_per_unit: BTreeMap<String, String>,
}

impl Dimension {
    /// The price of 10^`zeros` units. Moving the point in the text keeps it exact.
    fn price(&self, zeros: usize) -> Option<String> {
        let price: f64 = format!("{}e{zeros}", self.price_per_unit.get("USD")?).parse().ok()?;
        (price.is_finite() && price >= 0.0).then(|| price.to_string())
    }
}

impl Offer {
    pub fn read(text: &str) -> Result<Self, OfferError> {
        let offer: Self = serde_json::from_str(text)?;
        match offer.is_dax() || offer.offer_code == "AmazonDynamoDB" {
            true => Ok(offer),
            false => Err(OfferError::Service(offer.offer_code)),
        }
    }

    pub fn is_dax(&self) -> bool {
        self.offer_code == "AmazonDAX"
    }

    fn published(&self) -> &str {
        self.publication_date.split('T').next().unwrap_or_default()
    }
}

/// A type of DAX node in one Region. The fields are the columns of its price list.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Node {
    pub region: String,
    pub node_type: String,
    pub memory_gib: String,
    pub usd_hour: String,
    pub published: String,
}

/// Each node whose usage type is like `EUW3-NodeUsage:dax.t3.small`. Its memory is empty if the file does not give it in GiB.
pub fn nodes(offer: &Offer) -> Result<Vec<Node>, OfferError> {
    let mut nodes = Vec::new();
    for (sku, Product { attributes }) in &offer.products {
        let usage = attributes.get("usagetype").and_then(|usage| usage.split_once("NodeUsage:"));
        let (Some(region), Some((_, node_type))) = (attributes.get("regionCode"), usage) else { continue };
        let price = cells(&offer.terms, sku, node_type, 0).pop().and_then(|(_, price)| price);
        let memory = attributes.get("memory").and_then(|memory| memory.strip_suffix(" GiB"));
        nodes.push(Node {
            region: region.clone(),
            node_type: node_type.to_owned(),
            memory_gib: memory.unwrap_or_default().to_owned(),
            usd_hour: price
                .ok_or(OfferError::Price { region: region.clone(), column: node_type.to_owned() })?,
            published: offer.published().to_owned(),
        });
    }
    Ok(nodes)
}

/// The rows that DynamoDB's offer file lists, by Region code.
pub fn rows(offer: &Offer) -> Result<BTreeMap<String, Row>, OfferError> {
    let published = offer.published();
    let mut rows = BTreeMap::new();
    for (sku, product) in &offer.products {
        let attribute = |name: &str| product.attributes.get(name).filter(|value| !value.is_empty());
        let Some(region) = attribute("regionCode") else { continue };
        let Some((column, zeros)) = attribute("usagetype").and_then(|usage| column(usage)) else { continue };
        let row = rows.entry(region.clone()).or_insert_with(|| {
            let name = attribute("location").unwrap_or(region).as_str();
            let cells =
                [("code", region.as_str()), ("name", name), ("published", published), ("source", URL)];
            Row::from(cells.map(|(column, cell)| (column.to_owned(), cell.to_owned())))
        });
        for (column, cell) in cells(&offer.terms, sku, &column, zeros) {
            let region = region.clone();
            let Some(second) = cell else { return Err(OfferError::Price { region, column }) };
            if let Some(first) = row.insert(column.clone(), second.clone()).filter(|first| *first != second) {
                return Err(OfferError::Conflict { region, column, first, second });
            }
        }
    }
    Ok(rows)
}

/// Matches what follows the Region's prefix exactly: many usage types end in `WriteRequestUnits`.
fn column(usage: &str) -> Option<(String, usize)> {
    let is_region = |prefix: &str| prefix != "IA" && !prefix.contains(char::is_lowercase);
    let usage = usage.split_once('-').filter(|(prefix, _)| is_region(prefix)).map_or(usage, |(_, rest)| rest);
    let (usage, class, known) = match usage.strip_prefix("IA-") {
        Some(usage) => (usage, "ia-", &PRICES[..BY_CLASS]),
        None => (usage, "", &PRICES[..]),
    };
    known.iter().find(|price| price.0 == usage).map(|&(_, column, zeros)| (format!("{class}{column}"), zeros))
}

/// One product's price, free tier and reservations. `None` is a price that cannot be read.
fn cells(terms: &Terms, sku: &str, column: &str, zeros: usize) -> Vec<(String, Option<String>)> {
    let mut cells = Vec::new();
    let free_tier = FREE_TIERS.iter().find(|tier| tier.0 == column);
    for term in terms.on_demand.get(sku).into_iter().flat_map(BTreeMap::values) {
        for dimension in term.price_dimensions.values() {
            match (dimension.end_range.as_deref(), free_tier) {
                (Some("Inf"), _) => cells.push((column.to_owned(), dimension.price(zeros))),
                (Some(end), Some(&(_, free))) if dimension.price(0).as_deref() == Some("0") => {
                    cells.push((free.to_owned(), Some(end.to_owned())));
                }
                _ => {}
            }
        }
    }
    let Some(unit @ ("rcu" | "wcu")) = column.strip_suffix("-hour") else { return cells };
    for term in terms.reserved.get(sku).into_iter().flat_map(BTreeMap::values) {
        let years = match term.term_attributes.get("LeaseContractLength").map(String::as_str) {
            Some("1yr") => "1y",
            Some("3yr") => "3y",
            _ => continue,
        };
        for dimension in term.price_dimensions.values() {
            let part = if dimension.unit == "Quantity" { "upfront" } else { "hour" };
            // Listed by the unit, sold in blocks of 100.
            cells.push((format!("{years}-{unit}-block-{part}"), dimension.price(2)));
        }
    }
    cells
}
