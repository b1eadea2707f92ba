//! `item-size`: the bytes and units of items.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::disk::DiskFile;
use super::names::one_of;
use super::terminal::{Failure, Output};
use super::{json, plain_text};
use crate::calc::{Access, Fit, ItemReport, finish};
use crate::export::report::Report;
use crate::import::Progress;
use crate::import::items::{self, ItemError, Items, Notation};
use crate::link::page::NOTATIONS;
use crate::text::{Figure, name_of};
use crate::work::Sample;

#[derive(clap::Args)]
pub struct Arguments {
    /// Plain JSON or DynamoDB JSON: one item, an array, JSON Lines, or the output of get-item, query or scan. - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to read text that fits both notations
    #[arg(long, value_parser = one_of(NOTATIONS.iter().copied()))]
    notation: Option<Notation>,
    /// Print the figures as JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Print the report as Markdown
    #[arg(long, group = "form")]
    markdown: bool,
}

impl Arguments {
    pub fn run(self) -> Result<Output, Failure> {
        let items = self.measure()?;
        let warnings = items.warnings();
        if self.json {
            return Ok(Output { text: json::text(&as_json(&items)), notes: warnings, over_budget: None });
        }
        let other = items.other.filter(|_| self.notation.is_none()).map(other_way).unwrap_or_default();
        let report = Report::of_items(&items.report, items.read_as() + &other, warnings);
        Ok(Output::of(if self.markdown { report.markdown() } else { plain_text::of(&report) }))
    }

    fn measure(&self) -> Result<Items, Failure> {
        let files = self.files.iter().map(|path| DiskFile::open(path)?.text()).collect::<Result<_, _>>()?;
        let sample = finish(Sample::of_files(files, Progress::UNSEEN))?;
        let read = match self.notation {
            Some(_) => items::read(&sample.text, self.notation),
            None => sample.read().clone(),
        };
        let explained = |error: ItemError| {
            format!("{error}{}", error.other_notation().map(other_way).unwrap_or_default())
        };
        Ok(read.map_err(explained)?)
    }
}

fn other_way(notation: Notation) -> String {
    format!(" To read it as {}, add --notation={}.", notation.name(), name_of(NOTATIONS, notation))
}

fn as_json(items: &Items) -> Value {
    let ItemReport { count, mean, smallest, median, p95, largest, fit, .. } = items.report;
    let units = |access: Access| items.report.units(access).0;
    json!({
        "figures": json::figures([Figure::ItemBytes(mean)]),
        "items": count,
        "too-large": if let Fit::Over { items, .. } = fit { items } else { 0 },
        "bytes": { "smallest": smallest.0, "median": median.0, "p95": p95.0, "largest": largest.0 },
        "units": { "write": units(Access::Write), "strong-read": units(Access::StrongRead) },
        "notation": name_of(NOTATIONS, items.notation),
        "notes": items.warnings(),
    })
}
