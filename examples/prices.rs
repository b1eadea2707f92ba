//! Rewrites `data/prices.csv` from AWS's offer file, and prints what changed.
//!
//! `cargo run --example prices -- OFFER_FILE [PRICES_CSV]`

#[path = "prices/offer.rs"]
mod offer;
#[path = "prices/update.rs"]
mod update;

use std::process::ExitCode;
use std::{env, fs};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/prices.csv");

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let outcome = match arguments.as_slice() {
        [offer] => run(offer, DATA),
        [offer, data] => run(offer, data),
        _ => {
            Err(format!("Usage: prices OFFER_FILE [PRICES_CSV]\nDownload the offer file from {}", offer::URL))
        }
    };
    outcome.map_or_else(
        |message| {
            eprintln!("{message}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(offer: &str, data: &str) -> Result<(), String> {
    let read = |path: &str| fs::read_to_string(path).map_err(|error| format!("Cannot read {path}: {error}"));
    let update = update::update(&read(data)?, &read(offer)?)
        .map_err(|error| format!("{error} Nothing was written."))?;
    fs::write(data, &update.csv).map_err(|error| format!("Cannot write {data}: {error}"))?;
    print!("{update}");
    Ok(())
}
