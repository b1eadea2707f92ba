//! What the names in a module stand for: its locals, and its resources with their instances and blocks.

use std::cell::RefCell;
use std::collections::BTreeMap;

use hcl_edit::expr::{Expression, TraversalOperator};
use hcl_edit::structure::{Block, Body};

use super::blocks::key_of;
use super::expressions::Scope;
use super::module::{InFile, Module};
use super::{Instance, TABLE, unsupported};
use crate::import::template::fault::{Spot, Stop, TemplateFault};
use crate::import::template::inputs::{Inputs, Origin, Parameter};
use crate::import::template::scaling::name_or_stand_in;
use crate::import::template::value::{Entries, Kind, Value};

const MOST_INSTANCES: usize = 2000;
/// What a resource shows when it is used whole, as in `for_each = aws_appautoscaling_target.reads`.
const SHOWN: [&str; 5] = ["name", "id", "resource_id", "scalable_dimension", "service_namespace"];

pub struct Evaluator<'a> {
    pub module: &'a Module,
    pub inputs: &'a Inputs<'a>,
    worked_out: RefCell<BTreeMap<String, Value>>,
}

/// How a resource repeats, with a key and a scope for each instance.
enum Copies<'a> {
    One(Scope<'a>),
    Counted(Vec<(String, Scope<'a>)>),
    ForEach(Vec<(String, Scope<'a>)>),
}

impl<'a> Evaluator<'a> {
    pub fn new(module: &'a Module, inputs: &'a Inputs<'a>) -> Self {
        Self { module, inputs, worked_out: RefCell::default() }
    }

    pub fn instances(&'a self, kind: &str) -> Vec<Instance<'a>> {
        let mut all = Vec::new();
        let prefix = format!("{kind}.");
        for (address, resource) in self.module.resources.iter().filter(|(name, _)| name.starts_with(&prefix))
        {
            let scope = Scope::new(self, &resource.lines);
            let at = scope.spot(&resource.code);
            let body = &resource.code.body;
            let instance = |address: String, scope: Scope<'a>| {
                let get = Box::new(move |key: &str| self.setting(&resource.code, key, &scope));
                Instance { address, at: at.clone(), get }
            };
            match self.copies(resource) {
                Ok(Copies::One(scope)) => all.push(instance(address.clone(), scope)),
                Ok(Copies::Counted(copies)) => all.extend(
                    copies.into_iter().map(|(key, scope)| instance(format!("{address}[{key}]"), scope)),
                ),
                Ok(Copies::ForEach(copies)) => all.extend(
                    copies.into_iter().map(|(key, scope)| instance(format!("{address}[\"{key}\"]"), scope)),
                ),
                Err(stop) => {
                    let unknown = at.deferred(Err(stop));
                    // Another service's scaling can be passed over without knowing how much of it there is.
                    let get = Box::new(move |key: &str| match scope.argument(body, key, &unknown.at) {
                        service if key == "service_namespace" && service.text().is_ok() => service,
                        _ => unknown.clone(),
                    });
                    all.push(Instance { address: address.clone(), at: at.clone(), get });
                }
            }
        }
        all
    }

    fn copies(&'a self, resource: &'a InFile<Block>) -> Result<Copies<'a>, Stop> {
        let scope = Scope::new(self, &resource.lines);
        let at = scope.spot(&resource.code);
        let body = &resource.code.body;
        let mut copies = Vec::new();
        if let Some(count) = body.get_attribute("count") {
            let count = scope.evaluate(&count.value)?;
            let number = count.text()?.parse().ok().filter(|&number| number <= MOST_INSTANCES);
            for index in 0..number.ok_or_else(|| count.wrong("a whole number up to 2,000"))? {
                self.inputs.spend(10, &at)?;
                let own = at.map(Entries::from([("index".to_owned(), at.number(index as f64))]));
                copies.push((index.to_string(), scope.with("count", own)));
            }
            Ok(Copies::Counted(copies))
        } else if let Some(each) = body.get_attribute("for_each") {
            let each = scope.evaluate(&each.value)?;
            for (key, value) in scope.pairs(&each)? {
                // Terraform takes no list here, so this is a set whose type is declared in a file that was not opened.
                let key = if matches!(each.kind, Kind::List(_)) { value.clone() } else { key };
                if copies.len() == MOST_INSTANCES {
                    return Err(at.stop(TemplateFault::TooComplex));
                }
                copies.push((key.text()?.to_owned(), scope.with_pair("each", key, value)));
            }
            Ok(Copies::ForEach(copies))
        } else {
            Ok(Copies::One(scope))
        }
    }

    /// An argument of a resource, where its provider gives the Region unless it has its own.
    fn setting(&'a self, resource: &Block, key: &str, scope: &Scope) -> Value {
        let at = scope.spot(resource);
        match key {
            "provider" => at.text(&provider(&resource.body)),
            "region" if !resource.body.has_attribute(key) => {
                let Some(InFile { code, lines }) = self.module.providers.get(&provider(&resource.body))
                else {
                    return at.null();
                };
                Scope::new(self, lines).argument(&code.body, key, &at)
            }
            _ => scope.argument(&resource.body, key, &at),
        }
    }

    /// The value of `root.name`. Of a resource, only the `wanted` attribute is worked out, where one is named.
    pub fn named(&'a self, root: &str, name: &str, wanted: Option<&str>, at: &Spot) -> Result<Value, Stop> {
        let address = format!("{root}.{name}");
        let resource = self.module.resources.get(&address);
        let label = format!("{address} {}", resource.and(wanted).unwrap_or_default());
        if let Some(value) = self.worked_out.borrow().get(&label) {
            return Ok(value.clone());
        }
        let value = at.deferred(match (root, self.module.locals.get(name), resource) {
            ("var", ..) => self.variable(name, at),
            ("local", Some(local), _) => Scope::new(self, &local.lines).evaluate(&local.code),
            (.., Some(resource)) => self.resource(&address, resource, wanted, at),
            _ => self.elsewhere(&address, at),
        });
        self.worked_out.borrow_mut().insert(label, value.clone());
        Ok(value)
    }

    pub fn elsewhere(&'a self, name: &str, at: &Spot) -> Result<Value, Stop> {
        self.typed(&self.inputs.take(Parameter::new(name, at, Origin::Elsewhere))?)
    }

    fn resource(
        &'a self,
        address: &str,
        resource: &'a InFile<Block>,
        wanted: Option<&str>,
        at: &Spot,
    ) -> Result<Value, Stop> {
        let is_table = address.split('.').next() == Some(TABLE);
        let attributes = |address: &str, scope: &Scope| {
            let attribute = |key: &str| match key {
                "name" | "id" if is_table => {
                    at.text(&name_or_stand_in(&self.setting(&resource.code, "name", scope), address))
                }
                _ => match self.setting(&resource.code, key, scope) {
                    // AWS gives it its value.
                    value if value.is_null() && wanted.is_some() => {
                        at.deferred(self.elsewhere(&format!("{address}.{key}"), at))
                    }
                    value => value,
                },
            };
            let keys = if wanted.is_some() { wanted.as_slice() } else { &SHOWN };
            let mut entries: Entries = keys.iter().map(|&key| (key.to_owned(), attribute(key))).collect();
            if wanted.is_none() {
                // A lookup of any other argument must not pass for one that failed.
                for key in resource.code.body.iter().map(key_of) {
                    let unknown = || at.deferred(Err(unsupported(&format!("{address}.{key} here"), at)));
                    entries.entry(key.to_owned()).or_insert_with(unknown);
                }
            }
            let value = at.map(entries);
            at.deferred(self.inputs.spend(value.weight, at).map(|()| value))
        };
        Ok(match self.copies(resource)? {
            Copies::One(scope) => attributes(address, &scope),
            Copies::Counted(copies) => at.list(
                copies.iter().map(|(key, scope)| attributes(&format!("{address}[{key}]"), scope)).collect(),
            ),
            Copies::ForEach(copies) => {
                let entry = |(key, scope): &(String, Scope)| {
                    (key.clone(), attributes(&format!("{address}[\"{key}\"]"), scope))
                };
                at.map(copies.iter().map(entry).collect())
            }
        })
    }
}

/// `aws`, or a name such as `aws.west`.
fn provider(body: &Body) -> String {
    let alias = body.get_attribute("provider").and_then(|provider| match &provider.value {
        Expression::Traversal(path) => match path.operators.first()?.value() {
            TraversalOperator::GetAttr(alias) => Some(format!("aws.{}", alias.as_str())),
            _ => None,
        },
        other => other.as_str().map(str::to_owned),
    });
    alias.unwrap_or("aws".to_owned())
}
