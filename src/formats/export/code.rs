//! The way in: a setup, in the chosen format and scope.

use super::settings::Settings;
use super::{cli, cloudformation, terraform};
use crate::calc::demand::Lane;
use crate::calc::policy::Setup;
use crate::calc::quantity::{Direction, Pair};
use crate::calc::scenario::Scenario;
use crate::formats::words;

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

/// Text that is pasted in one place.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// What to do with it.
    pub title: &'static str,
    /// A name to save it under. Settings to merge are not a file, and have none.
    pub file: Option<&'static str>,
    pub text: String,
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
        "The trace has no {0}, so they would get 1 unit and throttle. Open metrics for them too, or set their \
         capacity in Simulate."
    )]
    NotInTrace(String),
    #[error(
        "The index {0} is priced with a small entry, but projects all attributes. Give its real projection, \
         or clear its entry size."
    )]
    Projection(String),
}

/// `peaks` is the busiest minute in units a second, for the table and then each GSI. A live table
/// that moves to auto scaling starts with enough for it, since the minimum could throttle at once.
pub fn code(
    scenario: &Scenario,
    setup: &Setup,
    peaks: &[Pair<f64>],
    format: Format,
    scope: Scope,
) -> Result<Vec<Part>, ExportError> {
    let settings = Settings::new(scenario, setup, peaks, scope)?;
    if let Some(lane) =
        idle_lanes(scenario, setup, peaks).into_iter().find(|&lane| scenario.trace_lacks(lane))
    {
        return Err(ExportError::NotInTrace(words::lane(scenario, lane)));
    }
    match format {
        Format::Cli => Ok(vec![cli::script(&settings)]),
        Format::CloudFormation => cloudformation::parts(&settings),
        Format::Terraform => terraform::parts(&settings),
    }
}

/// The lanes that get a single unit only because the scenario gives them no traffic.
pub fn idle_lanes(scenario: &Scenario, setup: &Setup, peaks: &[Pair<f64>]) -> Vec<Lane> {
    let mut lanes = Vec::new();
    for (resource, scaling) in scenario.scalings().enumerate() {
        for direction in Direction::BOTH {
            let own = &scaling[direction];
            let is_sized_by_traffic = match setup {
                Setup::OnDemand(_) => false,
                Setup::Fixed(_) => own.fixed.is_none(),
                Setup::AutoScaling(_) => own.min.or(own.max).is_none(),
            };
            lanes.extend(
                (is_sized_by_traffic && peaks[resource][direction] == 0.0)
                    .then_some(Lane { resource, direction }),
            );
        }
    }
    lanes
}
