//! Writes a setup as code, in the chosen format and scope.

use super::changes::{self, Change};
use super::settings::Settings;
use super::{cli, cloudformation, terraform};
use crate::calc::limits::{PROJECTED_BY_INDEX, PROJECTED_BY_TABLE};
use crate::calc::{PerLane, PerSecond, Scenario, Setup};
use crate::text::notice::VECTOR_INDEX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Cli,
    CloudFormation,
    Terraform,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Cli, Self::CloudFormation, Self::Terraform];

    pub fn name(self) -> &'static str {
        match self {
            Self::Cli => "AWS CLI",
            Self::CloudFormation => "CloudFormation",
            Self::Terraform => "Terraform",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    /// The capacity of a table that exists. It names no key, so it cannot replace the table.
    #[default]
    Capacity,
    /// A new table with its keys, indexes and deletion protection.
    WholeTable,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    pub changes: Vec<Change>,
    /// In the order in which they are used.
    pub parts: Vec<Part>,
}

/// Text that is pasted in one place.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub kind: PartKind,
    /// A name to save it under. Settings to merge are not a file, and have none.
    pub file: Option<&'static str>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    Script,
    NewStack,
    NewConfiguration,
    TableSettings,
    AutoScaling,
    RemoveMaximum,
    WarmGsis,
}

impl PartKind {
    /// What to do with the text.
    pub fn title(self) -> &'static str {
        match self {
            Self::Script => "Paste into a terminal",
            Self::NewStack => "Deploy as a new stack",
            Self::NewConfiguration => "Add to your configuration",
            Self::TableSettings => "Merge into your table",
            Self::AutoScaling => "Add the auto scaling",
            Self::RemoveMaximum => "Then remove the maximum",
            Self::WarmGsis => "Then pre-warm the GSIs",
        }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ExportError {
    #[error("\"{0}\" is not a DynamoDB name. Use 3 to 255 letters, digits, dots, hyphens and underscores.")]
    Name(String),
    #[error("A whole table needs the real keys of {0}. Give them, or export the capacity alone.")]
    NoKeys(String),
    #[error("DynamoDB would refuse the keys of {owner}: {rule}.")]
    Keys { owner: String, rule: &'static str },
    #[error(
        "The key attribute \"{0}\" has two types. Give it the same type in the table and in every index."
    )]
    KeyType(String),
    #[error(
        "{owner} has a minimum of {min} units and a maximum of {max}. The minimum must be from 1 to the maximum."
    )]
    Range { owner: String, min: u64, max: u64 },
    #[error(
        "CloudFormation would read the attribute name \"{0}\" as a dynamic reference. Use the AWS CLI or Terraform."
    )]
    DynamicReference(String),
    #[error(
        "CloudFormation cannot schedule the scaling of a global table. Use the AWS CLI, or remove the schedule."
    )]
    GlobalSchedule,
    #[error(
        "Terraform cannot create a provisioned global table in one step, since replicas need auto scaling first. \
         Use the AWS CLI or CloudFormation, or export the capacity alone."
    )]
    GlobalProvisioned,
    #[error(
        "No file gives the {0}, so the calculator cannot tell how much capacity they need. Open metrics for them, or set their \
         capacity yourself. Auto scaling needs both a minimum and a maximum."
    )]
    UnknownTraffic(String),
    #[error("The schedule has actions that run once, and AWS needs their date. Enter the date of the sale.")]
    NoSaleDate,
    #[error(
        "This change would also limit the reads in {0}, whose traffic is not known here. Open every Region in Account, and take \
         its code. If no Region has more reads than this one, clear “Price this Region's replica only” instead."
    )]
    OtherReadsUnknown(String),
    #[error("Its replicas differ in their mode or their GSIs. Collect them again.")]
    ReplicasDiffer,
    #[error("{VECTOR_INDEX}")]
    VectorIndex,
    #[error("{0}")]
    Conflict(String),
    #[error(
        "The index {0} includes {1} attributes besides its keys, and DynamoDB allows {PROJECTED_BY_INDEX}."
    )]
    IndexProjectsTooMany(String, usize),
    #[error(
        "The indexes include {0} attributes in all besides their keys, and DynamoDB allows {PROJECTED_BY_TABLE}."
    )]
    TableProjectsTooMany(usize),
    #[error(
        "The index {0} is priced with a small entry, but projects all attributes. Give its real projection, \
         or clear its entry size."
    )]
    Projection(String),
}

/// `peaks` is each lane's busiest minute. A live table that moves to auto scaling starts with enough for it,
/// since the minimum could throttle at once. Before a sale, it starts with enough for the usual traffic.
pub fn export(
    scenario: &Scenario,
    setup: &Setup,
    peaks: &PerLane<PerSecond>,
    format: Format,
    scope: Scope,
) -> Result<Export, ExportError> {
    let settings = Settings::new(scenario, setup, peaks, scope)?;
    if settings.guesses_other_reads() {
        return Err(ExportError::OtherReadsUnknown(settings.replicas().join(" and ")));
    }
    write(&settings, format)
}

pub(super) fn write(settings: &Settings, format: Format) -> Result<Export, ExportError> {
    let changes = changes::list(settings, format);
    let parts = match format {
        Format::Cli => {
            let text = cli::Steps::of(settings, &changes).script();
            vec![Part { kind: PartKind::Script, file: Some("capacity.sh"), text }]
        }
        Format::CloudFormation => cloudformation::parts(settings)?,
        Format::Terraform => terraform::parts(settings)?,
    };
    Ok(Export { changes, parts })
}

/// A script that only checks and prints. Any other code is returned as it is.
pub fn dry_run(code: &str) -> String {
    if code.starts_with(cli::OPENING) { format!("DRY_RUN=1 {code}") } else { code.to_owned() }
}
