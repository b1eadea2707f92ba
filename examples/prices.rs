//! Rewrites `data/prices.csv` or `data/dax-prices.csv` from AWS's offer file for that service, and prints what changed.
//!
//! `cargo run --example prices -- OFFER_FILE [PRICES_CSV]`

#[path = "prices/dax.rs"]
mod dax;
#[path = "prices/offer.rs"]
mod offer;
#[path = "prices/update.rs"]
mod update;

use std::fmt::Display;
use std::process::ExitCode;
use std::{env, fs};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/prices.csv");
const DAX_DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/dax-prices.csv");

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let outcome = match arguments.as_slice() {
        [offer] => run(offer, None),
        [offer, data] => run(offer, Some(data)),
        _ => Err(format!(
            "Usage: prices OFFER_FILE [PRICES_CSV]\nDownload the offer file from {} or {}",
            offer::URL,
            offer::DAX_URL
        )),
    };
    outcome.map_or_else(
        |message| {
            eprintln!("{message}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(offer: &str, data: Option<&str>) -> Result<(), String> {
    let read = |path: &str| fs::read_to_string(path).map_err(|error| format!("Cannot read {path}: {error}"));
    let unwritten = |error: &dyn Display| format!("{error} Nothing was written.");
    let offer = offer::Offer::read(&read(offer)?).map_err(|error| unwritten(&error))?;
    let data = data.unwrap_or(if offer.is_dax() { DAX_DATA } else { DATA });
    let lay_over = if offer.is_dax() { dax::update } else { update::update };
    let update = lay_over(&read(data)?, &offer).map_err(|error| unwritten(&error))?;
    fs::write(data, &update.csv).map_err(|error| format!("Cannot write {data}: {error}"))?;
    print!("{update}");
    Ok(())
}
