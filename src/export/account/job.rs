//! The code for one row of an account, in one format.

use crate::calc::account::Row;
use crate::calc::{Direction, TableClass};
use crate::export::changes::{self, class_change};
use crate::export::cli::{self, Steps};
use crate::export::node::{commented, map};
use crate::export::settings::{Settings, class_name};
use crate::export::target::{dimension, resource_id};
use crate::export::{Export, ExportError, Format, Part, PartKind, Subject, code};
use crate::text::all_of;

pub enum Job {
    /// A step of the one script.
    Steps(Steps),
    /// Texts that each go in a place of their own, after comment lines that say what will change.
    Parts { heading: String, parts: Vec<Part> },
}

/// The code for a table's own advice.
pub struct Advised {
    pub job: Job,
    pub removes_all_scaling: bool,
}

impl Advised {
    pub fn of(settings: &Settings, format: Format) -> Result<Self, ExportError> {
        let Export { changes, parts } = code::write(settings, format)?;
        let job = match format {
            // The same steps as in the table's own script, which here share their shell functions with others.
            Format::Cli => Job::Steps(Steps::of(settings, &changes)),
            _ => Job::Parts { heading: changes::as_comments(&changes), parts },
        };
        Ok(Self {
            job,
            removes_all_scaling: changes.iter().any(|change| change.subject == Subject::AllScaling),
        })
    }
}

fn steps(row: &Row, heading: String, commands: String) -> Steps {
    Steps { table: row.table.name.clone(), region: row.table.region.code.clone(), heading, commands }
}

impl Job {
    /// An export of today's setup would not do: it sets the capacity again, and may remove auto scaling.
    pub fn class_alone(row: &Row, to: TableClass, format: Format) -> Self {
        let heading = changes::as_comments(&[class_change(Some(to.other()), to)]);
        let class = class_name(to);
        let is_global = !row.table.replicas().is_empty();
        let (place, setting) = match format {
            Format::Cli => {
                let commands = format!("settle\nshow_table\nbegin_changes\n{}", cli::change_class(class));
                return Self::Steps(steps(row, heading, commands));
            }
            Format::CloudFormation if is_global => (
                "this Region's entry in the Replicas of your AWS::DynamoDB::GlobalTable",
                map().text("TableClass", class).yaml(),
            ),
            Format::CloudFormation => {
                ("the Properties of your AWS::DynamoDB::Table", map().text("TableClass", class).yaml())
            }
            Format::Terraform => ("your aws_dynamodb_table", map().text("table_class", class).hcl()),
        };
        let text = commented(&format!("Set this in {place}, and leave the rest as it is.")) + &setting;
        Self::Parts { heading, parts: vec![Part { kind: PartKind::TableSettings, file: None, text }] }
    }

    /// A script in every format, since a template cannot check that the scaling is still left over.
    pub fn remove_left_over(row: &Row, index: Option<&str>, targets: &[Direction], format: Format) -> Self {
        let id = resource_id(&row.table.name, index);
        let directions = Vec::from_iter(targets.iter().map(|way| way.pick("read", "write").to_owned()));
        let heading = commented(&format!(
            "The {} scaling of {id} is removed, with its policies and schedules, if that is still gone or on-demand.",
            all_of(&directions)
        ));
        let mut commands = format!("expect_left_over {}\nshow_scaling\n", index.unwrap_or("-"));
        commands.extend(
            targets.iter().map(|&way| format!("remove_target {id} {}\n", dimension(index.is_none(), way))),
        );
        let steps = steps(row, heading, commands);
        if format == Format::Cli {
            return Self::Steps(steps);
        }
        Self::Parts {
            heading: commented("If your own code defines this auto scaling, delete it there instead."),
            parts: vec![Part { kind: PartKind::Script, file: None, text: steps.script() }],
        }
    }
}
