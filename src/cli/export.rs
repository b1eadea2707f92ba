//! `export`: one table's advice, or another option, as code.

use super::inputs::{Inputs, Opened};
use super::names::{FORMATS, one_of};
use super::plan::minutes_since_1970;
use super::terminal::{Failure, Output};
use crate::calc::{Mode, Plan, plan};
use crate::export::{self, Export, ExportError, Format, Part, Scope};
use crate::text::{self, mode_name};

#[derive(clap::Args)]
pub struct Arguments {
    /// A script for the AWS CLI, or a template
    #[arg(long, default_value = "cli", value_parser = one_of(FORMATS))]
    format: Format,
    /// Export this option in place of the advice
    #[arg(long, value_parser = one_of(options()))]
    option: Option<Mode>,
    /// Define a whole new table, instead of changing the capacity of one that exists
    #[arg(long)]
    whole_table: bool,
    /// Write a script that checks and prints, and changes nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    inputs: Inputs,
}

fn options() -> impl Iterator<Item = (&'static str, Mode)> {
    Mode::ALL.into_iter().filter(|mode| mode.term().is_none()).map(|mode| (mode_name(mode), mode))
}

impl Arguments {
    pub fn run(self) -> Result<Output, Failure> {
        let Opened { scenario, mut notes, .. } = self.inputs.open()?;
        if self.option.is_none() && !scenario.has_traffic() {
            return Err("There is no traffic to advise on. Give the table's metrics or its rates, or choose with --option.".into());
        }
        let plan = plan(&scenario);
        self.check_option(&plan)?;
        let Some(offer) = export::offer_to_export(&plan, self.option) else {
            notes.push(format!("{} To export an option anyway, add --option.", export::NOTHING_TO_RUN));
            return Ok(Output { notes, ..Output::default() });
        };
        let scope = if self.whole_table { Scope::WholeTable } else { Scope::Capacity };
        let Export { changes, parts } =
            export::export(&plan.scenario, &offer.trial.setup, &plan.demand.peaks(), self.format, scope)
                .map_err(with_remedy)?;
        notes.extend(export::in_brief(&plan.scenario, &changes).iter().map(ToString::to_string));
        notes.push(text::bill::after_export(offer).to_string());
        let lateness = text::event::lateness(&plan, minutes_since_1970());
        notes.extend(
            export::cautions(&plan, offer, scope).into_iter().chain(lateness).map(|words| words.to_string()),
        );
        Ok(Output { notes, ..Output::of(self.joined(&parts)) })
    }

    /// The page offers only the options that a table has. A script must not get another in silence.
    fn check_option(&self, plan: &Plan) -> Result<(), Failure> {
        let setups = export::setups(plan);
        let Some(absent) = self.option.filter(|mode| !setups.contains(mode)) else { return Ok(()) };
        let names = Vec::from_iter(setups.into_iter().map(mode_name)).join("|");
        Err(format!("This table has no option {}. Use --option={names}", mode_name(absent)).into())
    }

    /// Each part is used in a place of its own, so where there are several, a comment stands over each.
    fn joined(&self, parts: &[Part]) -> String {
        let text = |part: &Part| {
            let heading = (parts.len() > 1).then(|| format!("# ---- {}\n", part.kind.title()));
            let code = if self.dry_run { export::dry_run(&part.text) } else { part.text.clone() };
            heading.unwrap_or_default() + &code
        };
        Vec::from_iter(parts.iter().map(text)).join("\n")
    }
}

/// The page shows a field for what is missing, and the command names its key.
fn with_remedy(error: ExportError) -> String {
    let keys = match error {
        ExportError::NoKeys(_) => "--set partition-key=id:S, or --set gsi1-partition-key=id:S",
        ExportError::NoSaleDate => "--set sale-date=YYYY-MM-DD",
        ExportError::UnknownTraffic(_) => {
            "--set gsi1-read-fixed=10 for the first GSI's reads, or --set write-min=5 --set write-max=50 for the table's writes"
        }
        _ => return error.to_string(),
    };
    format!("{error} For example: {keys}")
}
