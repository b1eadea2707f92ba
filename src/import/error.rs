//! Why a file could not be used, and where.

use super::template::TemplateFault;
use crate::calc::Bytes;
use crate::calc::limits::{FILE_BYTES, TRACE_DAYS, TRACE_MINUTES};
use crate::link::trace_text;
use crate::text::input::{cut, excerpt};
use crate::text::number::{number, size};

/// More than a table and 40 GSIs have metrics.
pub(super) const MOST_COLUMNS: usize = 250;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}{cause}", place(file, *line))]
pub struct ImportError {
    /// Empty where no one file is at fault.
    pub file: String,
    pub line: Option<u32>,
    pub cause: FileFault,
}

fn place(file: &str, line: Option<u32>) -> String {
    match line {
        Some(line) if file.is_empty() => format!("Line {line}: "),
        Some(line) => format!("{file}, line {line}: "),
        None if file.is_empty() => String::new(),
        None => format!("{file}: "),
    }
}

impl ImportError {
    pub(super) fn within(self, file: &str) -> Self {
        Self { file: file.to_owned(), ..self }
    }
}

impl From<FileFault> for ImportError {
    fn from(cause: FileFault) -> Self {
        Self { file: String::new(), line: None, cause }
    }
}

impl From<trace_text::TraceError> for ImportError {
    fn from(error: trace_text::TraceError) -> Self {
        FileFault::Limit(error).into()
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FileFault {
    #[error("The file is empty.")]
    Empty,
    #[error(
        "The file is {}, and the limit is {}. Export fewer days or a longer period.",
        size(Bytes(*.0 as f64)), size(Bytes(FILE_BYTES as f64))
    )]
    TooLarge(u64),
    #[error("This is {0}. Unpack it, or save it as CSV or JSON in UTF-8.")]
    Binary(&'static str),
    #[error("This is Amazon Ion, which is not read. Export the table as DynamoDB JSON.")]
    Ion,
    #[error("This is AWS's price list. Prices are built in: open metrics, a table description or items.")]
    PriceList,
    #[error("This is the AWS CLI's table, text or YAML output. Run the command again with --output json.")]
    NotJson,
    #[error(transparent)]
    InTemplate(TemplateFault),
    #[error(
        "This was printed by Python, and is not JSON. Print json.dumps(response, default=str), or use the AWS CLI \
         with --output json."
    )]
    Python,
    #[error(
        "This is an error from the AWS CLI, not its output. Fix the problem that it names, and run the command again."
    )]
    CliError,
    #[error("This output is not metrics, a table, its auto scaling or its backups. Remove it from the file.")]
    OtherOutput,
    #[error("The JSON is broken or cut short. Save the command's whole output.")]
    BrokenJson,
    #[error("This is a second {0}. Open one at a time.")]
    Second(&'static str),
    #[error("{0} is missing or not valid. Use the AWS CLI's output as it is.")]
    Field(&'static str),
    #[error("The table has {count} {kind}, and the limit is {limit}.")]
    TooManyIndexes { kind: &'static str, count: usize, limit: usize },
    #[error("No row has a date and a value. Traffic needs rows such as “2026-06-05 21:58,6000”.")]
    NoRows,
    #[error(
        "“{}” is not a date and time. {}",
        excerpt(.0), remedy(.0, "Write it as 2026-06-05 21:58, with an offset if it has a zone.")
    )]
    Time(String),
    #[error(
        "“{}” is not a number of 0 or more, in “{}”. {}",
        excerpt(text),
        short(label),
        remedy(text, "Correct it, empty the cell or remove the column.")
    )]
    Number { text: String, label: String },
    #[error("“{}” has a number here, and text above. Correct the text, or remove the column.", short(.0))]
    NumberAmongNames(String),
    #[error("“{}” mixes rates of different kinds, such as /s and /min. Use one throughout.", short(.0))]
    MixedRates(String),
    #[error("The row has more cells than the header. Put quotes around numbers that contain the separator.")]
    ExtraCells,
    #[error("This row and line {0} have different decimal marks. Use one throughout.")]
    MixedMarks(u32),
    #[error("This date and the one on line {0} put day and month in different orders. Use one throughout.")]
    MixedDates(u32),
    #[error(
        "This time is also on line {0}, with another value. Remove one, or export times in UTC with seconds."
    )]
    Repeated(u32),
    #[error(
        "This time is over {TRACE_DAYS} days from the one on line {0}, which is the limit. Use a shorter span."
    )]
    TooFar(u32),
    #[error("There are more than {MOST_COLUMNS} series, which is the limit. Leave some out.")]
    TooManyColumns,
    #[error("There are more than {} values, which is the limit. Use fewer days or series.", number(TRACE_MINUTES as f64))]
    TooManyValues,
    #[error("CloudWatch marked “{}” as {}, so its data is incomplete. Fetch it again, with every page.", short(.0), short(.1))]
    Incomplete(String, String),
    #[error(
        "“{}” holds the {statistic} statistic, which does not measure load. Export Sum instead.",
        short(label)
    )]
    Statistic { label: String, statistic: &'static str },
    #[error(
        "No series holds reads or writes. Export ConsumedReadCapacityUnits and ConsumedWriteCapacityUnits as Sum."
    )]
    NoTraffic,
    #[error(
        "There are no data points, and nothing shows which days were asked for. If the table was idle, use the script \
         under “Get your table's files from AWS”. Otherwise check the table's name, the Region and the dates."
    )]
    NoPoints,
    #[error(
        "Of “{first}” and “{second}”, one counts units and one requests, so they cannot be added. Leave one out."
    )]
    UnitsAndRequests { first: String, second: String },
    #[error(
        "The traffic names a GSI “{0}”, but the table has an LSI of that name. Rename or remove the LSI."
    )]
    LocalIndex(String),
    #[error("{0} needs an answer: {1}")]
    Unanswered(String, &'static str),
    #[error(transparent)]
    Limit(trace_text::TraceError),
}

impl FileFault {
    pub(super) fn at(self, line: u32) -> ImportError {
        ImportError { line: Some(line), ..self.into() }
    }
}

/// U+FFFD stands where bytes were not UTF-8.
fn remedy(text: &str, usual: &'static str) -> &'static str {
    match text.contains('\u{fffd}') {
        true => "The file is not in UTF-8. Save it again in that encoding: in Excel, choose “CSV UTF-8”.",
        false => usual,
    }
}

/// A label, cut to fit in a message. CloudWatch's are long, and end with what matters.
pub(super) fn short(text: &str) -> String {
    cut(text, 120)
}
