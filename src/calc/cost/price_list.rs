//! The price list in `data/prices.csv`: a row for each Region, an empty cell for no price.

use std::sync::LazyLock;

use super::prices::{BlockPrice, ClassPrices, FreeTier, Region};
use crate::calc::float::decimal;
use crate::calc::lane::Pair;
use crate::calc::quantity::Money;

pub const BUNDLED_PRICES: &str = include_str!("../../../data/prices.csv");

pub fn priced_regions() -> &'static [Region] {
    static REGIONS: LazyLock<Vec<Region>> =
        LazyLock::new(|| read_prices(BUNDLED_PRICES).expect("the tests read the bundled prices"));
    &REGIONS
}

pub fn region_named(code: &str) -> Option<&'static Region> {
    priced_regions().iter().find(|region| region.code.eq_ignore_ascii_case(code))
}

pub fn default_region() -> &'static Region {
    region_named("us-east-1").expect("the tests read the bundled prices")
}

/// `None` if a Region lacks a price that every bill needs.
pub fn read_prices(text: &str) -> Option<Vec<Region>> {
    let mut rows = text.lines().map(cells);
    let header = rows.next()?;
    let region = |row: Vec<&str>| {
        (row.len() == header.len()).then_some(())?;
        read_region(&|column| Some(row[header.iter().position(|&name| name == column)?]))
    };
    rows.map(region).collect()
}

/// A Region's name may be quoted, for a comma in it. A whole CSV reader would add 3 kB to the page's first load.
fn cells(line: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let ends_cell = |letter: char| {
        is_quoted ^= letter == '"';
        letter == ',' && !is_quoted
    };
    line.split(ends_cell).map(|cell| cell.trim_matches('"')).collect()
}

fn read_region<'a>(cell: &dyn Fn(&str) -> Option<&'a str>) -> Option<Region> {
    let number = |column: &str| decimal(cell(column)?);
    let price = |prefix: &str, column: &str| number(&[prefix, column].concat()).map(Money);
    let class = |prefix: &str| {
        Some(ClassPrices {
            per_million: Pair {
                read: price(prefix, "read-million")?,
                write: price(prefix, "write-million")?,
            },
            unit_hour: Pair { read: price(prefix, "rcu-hour")?, write: price(prefix, "wcu-hour")? },
            replicated_per_million: price(prefix, "replicated-write-million")?,
            replicated_unit_hour: price(prefix, "replicated-wcu-hour")?,
            storage_gb_month: price(prefix, "storage-gb-month")?,
        })
    };
    let block = |prefix: &str| {
        Some(BlockPrice { upfront: price(prefix, "-block-upfront")?, hourly: price(prefix, "-block-hour")? })
    };
    let blocks = |read: &str, write: &str| Some(Pair { read: block(read)?, write: block(write)? });
    Some(Region {
        code: cell("code")?.to_owned(),
        name: cell("name")?.to_owned(),
        published: cell("published")?.to_owned(),
        source: cell("source")?.to_owned(),
        standard: class("")?,
        infrequent_access: class("ia-")?,
        one_year: blocks("1y-rcu", "1y-wcu"),
        three_years: blocks("3y-rcu", "3y-wcu"),
        pitr_gb_month: price("", "pitr-gb-month"),
        backup_gb_month: price("", "backup-gb-month"),
        restore_gb: price("", "restore-gb"),
        streams_100k: price("", "streams-100k"),
        kinesis_million: price("", "kinesis-million"),
        export_gb: price("", "export-gb"),
        import_gb: price("", "import-gb"),
        free_tier: FreeTier {
            unit_hours: Pair { read: number("free-rcu-hours")?, write: number("free-wcu-hours")? },
            replicated_unit_hours: number("free-replicated-wcu-hours")?,
            storage_gb: number("free-storage-gb")?,
            stream_reads: number("free-stream-reads")?,
        },
    })
}
