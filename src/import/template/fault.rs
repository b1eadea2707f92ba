//! Why a value of a template could not be had, and where.

use std::sync::Arc;

use crate::calc::Bytes;
use crate::import::error::{FileFault, ImportError, short};
use crate::text::number::size;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TemplateFault {
    #[error("A template of this kind can be up to {}. Open only the part that has the table.", size(Bytes(*.0 as f64)))]
    TooLarge(usize),
    #[error("This is not valid {language}: {}.", short(problem))]
    Syntax { language: &'static str, problem: String },
    #[error("The template nests too deeply, refers to itself, or expands to too many values.")]
    TooComplex,
    #[error("“{}” is defined twice. Remove one, or open one at a time.", short(.0))]
    Twice(String),
    #[error(
        "These files make no DynamoDB table. Add the file that has it. If a Terraform module makes it, open the \
         output of terraform show -json. For the Serverless Framework, open the template that serverless package writes."
    )]
    NoTable,
    #[error("This Terraform JSON is not read. Open the output of terraform show -json, or the .tf files.")]
    OtherTerraformJson,
    #[error("The calculator cannot work out {}. {remedy}", short(what))]
    Unsupported { what: String, remedy: &'static str },
    #[error("There is no “{}” to look up here. Check its spelling, and the values that lead to it.", short(.0))]
    NoEntry(String),
    #[error("The template does not give {0}.")]
    Missing(&'static str),
    #[error("This must be {wanted}, but it is {}.", short(found))]
    Wrong { wanted: &'static str, found: String },
    #[error("AWS would refuse this: {0}.")]
    Refused(&'static str),
    #[error("This sets auto scaling that another resource sets differently. Remove one of the two.")]
    Rival,
    #[error(
        "This exported script does not make a table, so it is not read. Run it, and open the output of aws dynamodb \
         describe-table."
    )]
    OtherScript,
    #[error(
        "The calculator reads a script only as it was exported, and does not understand “{}” here. Undo that edit, \
         or run the script and open the output of aws dynamodb describe-table.",
        short(.0)
    )]
    Edited(String),
    #[error(
        "This script only warms the GSIs of “{}”. Open it together with the .tf file that makes that table, or run \
         it and open the output of aws dynamodb describe-table.",
        short(.0)
    )]
    OnlyWarms(String),
}

impl From<TemplateFault> for ImportError {
    fn from(fault: TemplateFault) -> Self {
        FileFault::InTemplate(fault).into()
    }
}

/// A line of a file.
#[derive(Clone, Debug)]
pub struct Spot {
    pub file: Arc<str>,
    pub line: u32,
}

impl Spot {
    pub fn on_line(&self, line: usize) -> Self {
        Self { file: self.file.clone(), line: line as u32 }
    }

    pub fn error(&self, fault: impl Into<ImportError>) -> ImportError {
        ImportError { file: self.file.to_string(), line: Some(self.line), ..fault.into() }
    }

    pub fn stop(&self, fault: impl Into<ImportError>) -> Stop {
        Stop::Fault(Arc::new(self.error(fault)))
    }
}

/// Finds the line of any byte of a file.
#[derive(Debug)]
pub struct LineStarts {
    first: Spot,
    offsets: Vec<usize>,
}

impl LineStarts {
    pub fn of(text: &str, first: &Spot) -> Self {
        Self { first: first.clone(), offsets: text.match_indices('\n').map(|(at, _)| at + 1).collect() }
    }

    pub fn spot(&self, offset: usize) -> Spot {
        self.first.on_line(self.first.line as usize + self.offsets.partition_point(|&start| start <= offset))
    }
}

#[derive(Clone, Debug)]
pub enum Stop {
    /// The user must give the parameters with these names.
    Open(Arc<[String]>),
    Fault(Arc<ImportError>),
}

impl Stop {
    /// Whether the template's own `try` would catch it. What only the calculator cannot do is no such error.
    pub fn is_failed_lookup(&self) -> bool {
        matches!(self, Self::Fault(error) if matches!(error.cause, FileFault::InTemplate(TemplateFault::NoEntry(_))))
    }
}
