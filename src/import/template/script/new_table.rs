//! The script that makes a whole table, then gives it auto scaling and replicas.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Script;
use super::step::Step;
use crate::calc::finish;
use crate::import::progress::Progress;
use crate::import::template::cloudformation::{regional, tracking};
use crate::import::template::definition::{Definition, replicas_note};
use crate::import::template::fault::{Stop, TemplateFault};
use crate::import::template::inputs::Inputs;
use crate::import::template::scaling::{Scaled, Scaling, Setting, scaled};
use crate::import::template::value::{Kind, Value};
use crate::import::template::{Listed, Template, json};

const ADDRESS: &str = "create-table";
/// How a step refers to what `choose` named.
const CHOSEN: &str = r#""${target[@]}""#;
/// Every key that the export gives `create-table`, at any depth.
const INPUT_KEYS: &str = "TableName BillingMode TableClass DeletionProtectionEnabled KeySchema KeyType \
    AttributeDefinitions AttributeName AttributeType GlobalSecondaryIndexes LocalSecondaryIndexes IndexName \
    Projection ProjectionType NonKeyAttributes ProvisionedThroughput ReadCapacityUnits WriteCapacityUnits \
    OnDemandThroughput MaxReadRequestUnits MaxWriteRequestUnits WarmThroughput ReadUnitsPerSecond \
    WriteUnitsPerSecond StreamSpecification StreamEnabled StreamViewType";
const TRACKING_KEYS: [&str; 4] =
    ["TargetValue", "ScaleInCooldown", "ScaleOutCooldown", "PredefinedMetricSpecification"];

#[derive(Debug)]
pub struct NewTable(pub(super) Script);

impl Template for NewTable {
    fn tables(&self, _: &Inputs) -> Vec<Listed> {
        vec![Listed { address: ADDRESS.to_owned(), name: self.0.table.text().ok().map(str::to_owned) }]
    }

    fn define(&self, _: &str, _: &Inputs) -> Result<Definition, Stop> {
        let home = self.0.region.required("the Region, as region= above main()")?.text()?;
        let name = self.0.table.required("the table's name, as table= above main()")?;
        let mut run = Run { name, home, table: None, regions: None, chosen: None, actions: BTreeSet::new() };
        for step in self.0.steps.iter().filter(|step| !step.is_passive()) {
            run.follow(step)?;
        }
        if let Some((step, _)) = run.regions {
            let problem = "this loop has no done".to_owned();
            return Err(step.at.stop(TemplateFault::Syntax { language: "bash", problem }));
        }
        let mut table = run.table.ok_or_else(|| name.at.stop(TemplateFault::NoTable))?;
        table.region = Some(home.to_owned());
        table.notes.extend((!table.replicas.is_empty()).then(|| replicas_note(home)));
        Ok(table)
    }
}

/// What the steps so far have done.
struct Run<'a> {
    name: &'a Value,
    home: &'a str,
    table: Option<Definition>,
    /// The loop that the steps are in, and its Regions.
    regions: Option<(&'a Step, Vec<&'a str>)>,
    chosen: Option<Scaled>,
    /// Each scheduled action's index, direction and name.
    actions: BTreeSet<(Option<String>, &'static str, String)>,
}

impl<'a> Run<'a> {
    fn follow(&mut self, step: &'a Step) -> Result<(), Stop> {
        let is_in_loop = self.regions.is_some();
        match step.words()[..] {
            ["change", "dynamodb", "create-table", "--cli-input-json", input]
                if self.table.is_none() && !is_in_loop =>
            {
                self.table = Some(created(step, input, self.name)?);
            }
            ["update", "--replica-updates", update] if !is_in_loop => {
                let region = step.text(update)?.strip_circumfix("Create={RegionName=", '}');
                let region =
                    region.filter(|code| !code.contains([',', '='])).ok_or_else(|| step.unknown())?;
                self.table.as_mut().ok_or_else(|| step.unknown())?.replicas.push(region.to_owned());
            }
            ["(for", "region", "in", ref others @ .., last, "do"] if !is_in_loop => {
                let last = last.strip_suffix(';').ok_or_else(|| step.unknown())?;
                let regions = others.iter().chain([&last]).map(|word| step.text(word));
                self.regions = Some((step, regions.collect::<Result<_, _>>()?));
            }
            ["done)"] if is_in_loop => {
                self.regions = None;
                self.chosen = None;
            }
            ["choose", id, dimension] => {
                let id = step.value(id)?;
                let chosen = scaled(&id, &step.value(dimension)?, self.name, ADDRESS)?;
                self.chosen = Some(chosen.ok_or_else(|| id.wrong("this script's table or one of its GSIs"))?);
            }
            _ => self.scale(step)?,
        }
        Ok(())
    }

    fn scale(&mut self, step: &Step) -> Result<(), Stop> {
        let setting = setting(step)?;
        let (Some(table), Some(of)) = (&mut self.table, self.chosen.clone()) else {
            return Err(step.at.stop(TemplateFault::Missing("create-table and choose before this step")));
        };
        // A loop repeats the settings for the replicas, which are priced as the table's own Region is.
        if self.regions.as_ref().is_some_and(|(_, regions)| !regions.contains(&self.home)) {
            return Ok(());
        }
        if let Setting::Action { name, .. } = &setting {
            let name = name.text()?.to_owned();
            // AWS would keep only the later one.
            if !self.actions.insert((of.index.clone(), of.direction.pick("read", "write"), name.clone())) {
                return Err(step.at.stop(TemplateFault::Twice(name)));
            }
        }
        table.scaling.push(Scaling { of, setting });
        Ok(())
    }
}

/// CreateTable's input is spelled as CloudFormation's properties are.
fn created(step: &Step, input: &str, name: &Value) -> Result<Definition, Stop> {
    let input = finish(json::parse(step.text(input)?, &step.at, &[], Progress::UNSEEN))
        .map_err(|error| Stop::Fault(Arc::new(error)))?;
    check_keys(&input)?;
    if !input.get("TableName").equals(name)? {
        return Err(input.get("TableName").wrong("the name that table= gives above main()"));
    }
    regional(ADDRESS, &step.at, &|key| input.get(key))
}

/// A misspelt key would otherwise be read as a setting that is left out.
fn check_keys(input: &Value) -> Result<(), Stop> {
    match &input.kind {
        Kind::List(items) => items.iter().try_for_each(check_keys),
        Kind::Map(entries) => entries.iter().try_for_each(|(key, value)| {
            match INPUT_KEYS.split(' ').any(|known| known == key) {
                true => check_keys(value),
                false => Err(value.at.stop(TemplateFault::Edited(key.clone()))),
            }
        }),
        _ => Ok(()),
    }
}

fn setting(step: &Step) -> Result<Setting, Stop> {
    Ok(match step.words()[..] {
        ["scaling", "register-scalable-target", CHOSEN, "--min-capacity", min, "--max-capacity", max] => {
            Setting::Bounds { min: step.value(min)?, max: step.value(max)?, suspended: step.at.null() }
        }
        ["track", _, configuration] => tracking(&step.shorthand(configuration, &TRACKING_KEYS)?),
        [
            "scaling",
            "put-scheduled-action",
            CHOSEN,
            "--scheduled-action-name",
            name,
            "--schedule",
            schedule,
            "--timezone",
            zone,
            "--scalable-target-action",
            bounds,
        ] => {
            let bounds = step.shorthand(bounds, &["MinCapacity", "MaxCapacity"])?;
            Setting::Action {
                name: step.value(name)?,
                schedule: step.value(schedule)?,
                zone: step.value(zone)?,
                start: step.at.null(),
                end: step.at.null(),
                min: bounds.get("MinCapacity"),
                max: bounds.get("MaxCapacity"),
            }
        }
        _ => return Err(step.unknown()),
    })
}
