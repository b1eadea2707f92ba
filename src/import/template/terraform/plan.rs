//! The output of `terraform show -json`, for a plan or for the state. Terraform has worked out its values already.

use super::{Instance, resources};
use crate::import::error::ImportError;
use crate::import::progress::Progress;
use crate::import::template::definition::Definition;
use crate::import::template::fault::{Spot, Stop, TemplateFault};
use crate::import::template::inputs::{Inputs, Origin, Parameter};
use crate::import::template::value::Value;
use crate::import::template::{Listed, Template, json};

const UNUSED: [&str; 5] = ["configuration", "prior_state", "resource_changes", "resource_drift", "variables"];

/// A plan has null for what is not set, and leaves out what is known only after the apply.
/// These arguments are asked for then. The provider fills in the others, such as warm throughput, by itself.
const ASKED: [&str; 10] = [
    "billing_mode",
    "table_class",
    "hash_key",
    "read_capacity",
    "write_capacity",
    "service_namespace",
    "resource_id",
    "scalable_dimension",
    "min_capacity",
    "max_capacity",
];

#[derive(Debug)]
pub struct Plan {
    /// Those of every module.
    resources: Vec<Value>,
}

impl Plan {
    pub async fn parse(text: &str, start: &Spot, progress: Progress<'_>) -> Result<Self, ImportError> {
        let document = json::parse(text, start, &UNUSED, progress).await?;
        if document.get("format_version").is_null() {
            return Err(ImportError::from(TemplateFault::OtherTerraformJson).within(&start.file));
        }
        let mut modules =
            Vec::from(["planned_values", "values"].map(|key| document.get(key).get("root_module")));
        let mut resources = Vec::new();
        while let Some(module) = modules.pop() {
            resources.extend_from_slice(module.get("resources").items().unwrap_or_default());
            modules.extend(module.get("child_modules").items().unwrap_or_default().iter().rev().cloned());
        }
        resources.retain(|resource| resource.get("mode").text().is_ok_and(|mode| mode == "managed"));
        Ok(Self { resources })
    }

    fn instances<'a>(&'a self, kind: &str, inputs: &'a Inputs) -> Vec<Instance<'a>> {
        let instance = |resource: &'a Value| {
            let address = resource.get("address").text().unwrap_or(kind).to_owned();
            let values = resource.get("values");
            let own_address = address.clone();
            let get = Box::new(move |key: &str| argument(&values, key, &own_address, inputs));
            Instance { address, at: resource.at.clone(), get }
        };
        let is_wanted = |resource: &&Value| resource.get("type").text().is_ok_and(|own| own == kind);
        self.resources.iter().filter(is_wanted).map(instance).collect()
    }
}

fn argument(values: &Value, key: &str, address: &str, inputs: &Inputs) -> Value {
    let at = &values.at;
    let is_given = values.entries().is_ok_and(|entries| entries.contains_key(key));
    match key {
        _ if is_given => values.get(key),
        // Before version 6 of the provider, only the ARN has the Region. Its account id is not kept.
        "region" => {
            let arn = values.get("arn");
            arn.text().ok().and_then(|arn| arn.split(':').nth(3)).map_or(at.null(), |region| at.text(region))
        }
        _ if ASKED.contains(&key) => {
            at.deferred(inputs.take(Parameter::new(&format!("{address}.{key}"), at, Origin::Elsewhere)))
        }
        _ => at.null(),
    }
}

impl Template for Plan {
    fn tables(&self, inputs: &Inputs) -> Vec<Listed> {
        resources::tables(&|kind| self.instances(kind, inputs))
    }

    fn define(&self, address: &str, inputs: &Inputs) -> Result<Definition, Stop> {
        resources::define(address, &|kind| self.instances(kind, inputs))
    }
}
