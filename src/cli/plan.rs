//! `plan`: the advice for one table.

use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use serde_json::{Value, json};

use super::inputs::{self, Inputs, Opened};
use super::terminal::{Failure, Output};
use super::{json, plain_text};
use crate::calc::{Money, Plan, SECONDS_PER_MINUTE, plan};
use crate::export::report::{Review, Reviewed, comparison_csv};
use crate::link::{self, recommended};
use crate::text::{Figure, input};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the figures as JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Print the report as Markdown
    #[arg(long, group = "form")]
    markdown: bool,
    /// Print each option's cost as CSV
    #[arg(long, group = "form", conflicts_with = "against")]
    csv: bool,
    /// End with status 3 if the recommended bill for a month is over this
    #[arg(long, value_name = "USD", value_parser = dollars)]
    budget: Option<Money>,
    /// Compare with this earlier scenario. Repeat it for each of that scenario's files
    #[arg(long, value_name = "LINK_OR_FILE")]
    against: Vec<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
}

fn dollars(text: &str) -> Result<Money, input::InputError> {
    input::number(text.trim_start_matches('$')).map(Money)
}

impl Arguments {
    pub fn run(self) -> Result<Output, Failure> {
        let proposed = self.inputs.open()?;
        // A table's description alone costs next to nothing, and would pass any budget.
        if self.budget.is_some() && !proposed.scenario.has_traffic() {
            return Err(
                "This scenario has no traffic to check against the budget. Give its rates or its metrics."
                    .into(),
            );
        }
        let review = Review {
            proposed: planned(proposed),
            before: self.before()?.map(planned),
            budget: self.budget,
            now: minutes_since_1970(),
        };
        let output = if self.json {
            Output { notes: review.notes(), ..Output::of(json::text(&as_json(&review))) }
        } else if self.csv {
            Output { notes: review.notes(), ..Output::of(comparison_csv(&review.proposed.plan)) }
        } else if self.markdown {
            Output::of(review.report().markdown())
        } else {
            Output::of(plain_text::of(&review.report()))
        };
        let over_budget = review.against_budget().filter(|check| check.is_over()).map(|check| check.words());
        Ok(Output { over_budget, ..output })
    }

    fn before(&self) -> Result<Option<Opened>, Failure> {
        if self.against.is_empty() {
            return Ok(None);
        }
        let blame = |Failure(lines)| Failure(lines.iter().map(|line| format!("--against: {line}")).collect());
        inputs::open(&self.against, &self.inputs.answers).map(Some).map_err(blame)
    }
}

fn planned(Opened { scenario, read, notes }: Opened) -> Reviewed {
    Reviewed { plan: plan(&scenario), read, notes }
}

pub fn minutes_since_1970() -> i64 {
    (UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64() / SECONDS_PER_MINUTE) as i64
}

fn as_json(review: &Review) -> Value {
    let mut json = scenario_json(&review.proposed);
    json["notes"] = json!(review.notes());
    if let Some(before) = &review.before {
        json["against"] = scenario_json(before);
    }
    if let Some(change) = review.change() {
        json["change"] = json!(change.0);
    }
    if let Some(check) = review.against_budget() {
        json["budget"] = json!({ "limit": check.budget.0, "bill": check.bill.0, "over": check.is_over() });
    }
    json
}

fn scenario_json(Reviewed { plan, read, .. }: &Reviewed) -> Value {
    json!({ "figures": figures(plan), "read": read, "settings": link::write_settings(&plan.scenario) })
}

fn figures(plan: &Plan) -> Value {
    let mut figures = json::figures(Figure::of_plan(plan));
    figures[recommended::FIGURE] = json!(recommended::keys(plan));
    figures
}
