//! Item sizes, from text to the calculator.

mod forms;
mod fuzz;
mod report;
mod sizes;

use dynamodb_capacity::calc::ItemReport;
use dynamodb_capacity::import::items::read;

fn report(text: &str) -> ItemReport {
    read(text, None).unwrap_or_else(|error| panic!("{error} in {text}")).report
}

fn bytes(text: &str) -> f64 {
    report(text).mean.0
}

fn refusal(text: &str) -> String {
    read(text, None).unwrap_err().to_string()
}

/// A plain item of exactly this many bytes.
fn item_of(bytes: usize) -> String {
    format!(r#"{{"a":"{}"}}"#, "x".repeat(bytes - 1))
}
