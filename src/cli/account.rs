//! `account`: every table of an account, ranked by what to do.

use std::num::NonZero;
use std::path::PathBuf;
use std::thread::available_parallelism;

use serde_json::{Value, json};

use super::analysis::Analysis;
use super::disk::DiskFile;
use super::names::{FORMATS, one_of};
use super::terminal::{Failure, Output};
use super::terms::TermsFlags;
use super::{json, plain_text};
use crate::calc::account::{Row, Statement};
use crate::export::Format;
use crate::export::account::{AccountCode, Code};
use crate::import::account::Unread;
use crate::text::account as words;
use crate::work::{Account, Source};

/// More threads than any machine has cores would only use up memory.
const MOST_THREADS: NonZero<usize> = NonZero::new(256).unwrap();

#[derive(clap::Args)]
pub struct Arguments {
    /// The files that the collecting script wrote, or tables' own aws outputs. - is standard input
    #[arg(value_name = "FILE", required_unless_present = "example")]
    files: Vec<PathBuf>,
    /// Use a made-up account
    #[arg(long, conflicts_with = "files")]
    example: bool,
    /// Print the figures and the rows as JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Print the report as Markdown
    #[arg(long, group = "form")]
    markdown: bool,
    /// Print a row for each table as CSV
    #[arg(long, group = "form")]
    csv: bool,
    /// Print the changes as code
    #[arg(long, group = "form", value_name = "FORMAT", value_parser = one_of(FORMATS))]
    code: Option<Format>,
    /// Write scripts that check and print, and change nothing
    #[arg(long, requires = "code", conflicts_with_all = ["json", "markdown", "csv"])]
    dry_run: bool,
    /// Leave this table's changes out of the totals and the code. It can be repeated
    #[arg(long, value_name = "TABLE")]
    leave_out: Vec<String>,
    /// How many tables to analyse at once [default: one for each core]
    #[arg(long, value_name = "COUNT")]
    threads: Option<NonZero<usize>>,
    #[command(flatten)]
    terms: TermsFlags,
}

impl Arguments {
    pub fn run(self) -> Result<Output, Failure> {
        let threads = self.threads.or(available_parallelism().ok()).unwrap_or(NonZero::<usize>::MIN);
        let analysis = Analysis::of(self.source()?, threads.min(MOST_THREADS))?;
        let mut account = analysis.account()?;
        account.terms = self.terms.terms();
        for table in &self.leave_out {
            if !account.leave_out(table) {
                return Err(format!("--leave-out: No table called {table} was read.").into());
            }
        }
        let statement = account.statement();
        let mut notes = account.notes(&statement, self.example);
        let text = if let Some(format) = self.code {
            let code = analysis.complete(Code::new(&statement, format).for_example(self.example))?;
            let AccountCode { text, notes: about_code, .. } = code.finish(self.dry_run);
            notes.extend(about_code);
            text
        } else if self.json {
            json::text(&as_json(&account, &statement, &notes))
        } else if self.csv {
            account.csv(&statement)
        } else {
            let report = account.full_report(&statement, self.example);
            return Ok(Output::of(if self.markdown { report.markdown() } else { plain_text::of(&report) }));
        };
        Ok(Output { notes, ..Output::of(text) })
    }

    fn source(&self) -> Result<Source<DiskFile>, Failure> {
        if self.example {
            return Ok(Source::Example);
        }
        self.files.iter().map(|path| DiskFile::open(path)).collect::<Result<_, _>>().map(Source::Files)
    }
}

fn as_json(account: &Account, statement: &Statement, notes: &[String]) -> Value {
    let row = |row: &Row| {
        json!({
            "table": row.table.name,
            "region": row.table.region.code,
            "today": row.today().0,
            "after": row.after().0,
            "throttled-minutes": row.table.throttled_minutes(),
            "advice": words::actions(row),
        })
    };
    let unread =
        |Unread { table, region, why }: &Unread| json!({ "table": table, "region": region, "why": why });
    json!({
        "figures": json::figures(words::figures(statement)),
        "rows": Vec::from_iter(statement.rows.iter().map(row)),
        "unread": Vec::from_iter(account.unread().iter().map(unread)),
        "notes": notes,
    })
}
