//! CloudFormation's intrinsic functions, conditions and parameters.

use std::cell::Cell;

use super::{TABLES, TARGET};
use crate::import::error::short;
use crate::import::template::fault::{Spot, Stop, TemplateFault};
use crate::import::template::inputs::{Inputs, Origin, Parameter};
use crate::import::template::scaling::name_or_stand_in;
use crate::import::template::value::{Kind, Value};

const REGION: &str = "AWS::Region";
const REMEDY: &str = "Write the value in its place, or open the output of aws dynamodb describe-table.";

pub struct Resolver<'a> {
    document: &'a Value,
    inputs: &'a Inputs<'a>,
    has_used_region: Cell<bool>,
}

/// A template does not say where it is deployed, so the scenario's Region stands for that.
pub fn deployed_in<'a>(inputs: &Inputs<'a>) -> &'a String {
    inputs.given.values.get(REGION).unwrap_or(&inputs.given.region)
}

fn unsupported(what: &str, at: &Spot) -> Stop {
    at.stop(TemplateFault::Unsupported { what: what.to_owned(), remedy: REMEDY })
}

/// The function that a map calls, with its argument.
fn call_in(value: &Value) -> Option<(&str, &Value)> {
    let entries = value.entries().ok()?;
    let (name, argument) = entries.get_key_value("Fn::Transform").or(entries.first_key_value())?;
    let is_function = name.starts_with("Fn::") || name == "Ref" || name == "Condition";
    (is_function && (entries.len() == 1 || name == "Fn::Transform")).then_some((name, argument))
}

impl<'a> Resolver<'a> {
    pub fn new(document: &'a Value, inputs: &'a Inputs<'a>) -> Self {
        Self { document, inputs, has_used_region: Cell::new(false) }
    }

    pub fn region_note(&self) -> Option<String> {
        let region = deployed_in(self.inputs);
        (self.has_used_region.get())
            .then(|| format!("The template is read as if it were deployed in {}.", short(region)))
    }

    /// Only the properties that are asked for are worked out, so the others need no answers.
    pub fn property(&self, resource: &Value, key: &str) -> Value {
        let properties = resource.get("Properties");
        match call_in(&properties) {
            Some(_) => self.deferred(&properties).get(key),
            None => self.deferred(&properties.get(key)),
        }
    }

    pub fn is_made(&self, resource: &Value) -> Result<bool, Stop> {
        if let Kind::List(_) = resource.kind {
            return Err(unsupported("Fn::ForEach", &resource.at));
        }
        let condition = resource.get("Condition");
        if condition.is_null() { Ok(true) } else { self.condition(&condition)?.is_true() }
    }

    /// The resource ID and the dimension that a target or a policy scales. `None` if it is for another service.
    pub fn scaling_owner(&self, resource: &Value) -> Result<Option<(Value, Value)>, Stop> {
        let target = self.property(resource, "ScalingTargetId");
        if let Some(text) = target.optional_text()? {
            return match text.splitn(4, '|').collect::<Vec<_>>()[..] {
                [id, dimension, "dynamodb"] => Ok(Some((target.at.text(id), target.at.text(dimension)))),
                [_, _, _] => Ok(None),
                _ => Err(target.wrong("a reference to a scalable target")),
            };
        }
        let service = self.property(resource, "ServiceNamespace");
        let is_dynamodb = service.required("the service namespace")?.text()? == "dynamodb";
        let property = |key| self.property(resource, key);
        Ok(is_dynamodb.then(|| (property("ResourceId"), property("ScalableDimension"))))
    }

    fn deferred(&self, value: &Value) -> Value {
        value.at.deferred(self.resolve(value))
    }

    fn resolve(&self, value: &Value) -> Result<Value, Stop> {
        let at = &value.at;
        self.inputs.step(at, &|| {
            let resolved = match (&value.kind, call_in(value)) {
                (_, Some((name, argument))) => {
                    let result = self.call(name, argument, at)?;
                    self.inputs.spend(result.weight, at)?;
                    result.moved(at)
                }
                (Kind::Map(entries), _) => {
                    at.map(entries.iter().map(|(key, entry)| (key.clone(), self.deferred(entry))).collect())
                }
                (Kind::List(items), _) => {
                    // AWS::NoValue takes an item out of its list.
                    at.list(
                        items.iter().map(|item| self.deferred(item)).filter(|item| !item.is_null()).collect(),
                    )
                }
                _ => value.clone(),
            };
            self.inputs.spend(resolved.text().map_or(0, |_| resolved.weight), at)?;
            match resolved.text() {
                Ok(text) if text.contains("{{resolve:") && text.contains("}}") => self.elsewhere(text, at),
                _ => Ok(resolved),
            }
        })
    }

    fn elsewhere(&self, name: &str, at: &Spot) -> Result<Value, Stop> {
        self.inputs.take(Parameter::new(name, at, Origin::Elsewhere))
    }

    fn call(&self, name: &str, argument: &Value, at: &Spot) -> Result<Value, Stop> {
        let arguments = argument.items().unwrap_or(std::slice::from_ref(argument));
        match (name, arguments) {
            ("Ref", [name]) => self.reference(self.resolve(name)?.text()?, at),
            ("Condition", [name]) => self.condition(name),
            ("Fn::If", [condition, yes, no]) => {
                self.resolve(if self.condition(condition)?.is_true()? { yes } else { no })
            }
            ("Fn::Equals", [one, other]) => Ok(at.flag(self.resolve(one)?.equals(&self.resolve(other)?)?)),
            ("Fn::Not", [condition]) => Ok(at.flag(!self.resolve(condition)?.is_true()?)),
            ("Fn::And" | "Fn::Or", conditions) => {
                // One condition can settle it, and then the others need no answer.
                let settling = name == "Fn::Or";
                let mut outcome = Ok(at.flag(!settling));
                for condition in conditions {
                    match self.deferred(condition).is_true() {
                        Ok(is_true) if is_true == settling => return Ok(at.flag(settling)),
                        Ok(_) => {}
                        Err(stop) => outcome = outcome.and(Err(stop)),
                    }
                }
                outcome
            }
            ("Fn::Sub", [text]) => self.substitute(text, &at.null()),
            ("Fn::Sub", [text, variables]) => self.substitute(text, variables),
            ("Fn::Join", [separator, parts]) => at.joined(self.resolve(parts)?.items()?, separator.text()?),
            ("Fn::Split", [separator, text]) => Ok(at.list(
                self.resolve(text)?.text()?.split(separator.text()?).map(|part| at.text(part)).collect(),
            )),
            ("Fn::Select", [position, list]) => {
                self.resolve(list)?.look_up(self.resolve(position)?.text()?, at)
            }
            ("Fn::FindInMap", [map, first, second, options @ ..]) => {
                let mut found = Ok(self.document.get("Mappings"));
                for key in [map, first, second] {
                    let key = self.resolve(key)?;
                    let key = key.text()?;
                    found = found.and_then(|within| within.look_up(key, at));
                }
                match (found, options) {
                    (Err(_), [options]) => self.resolve(&options.look_up("DefaultValue", at)?),
                    (found, _) => found,
                }
            }
            ("Fn::GetAtt", [path]) => self.reference(path.text()?, at),
            ("Fn::GetAtt", [_, _]) => {
                self.reference(at.joined(self.resolve(argument)?.items()?, ".")?.text()?, at)
            }
            ("Fn::ImportValue", [name]) => self.elsewhere(self.resolve(name)?.text()?, at),
            _ => Err(unsupported(&format!("this {name}"), at)),
        }
    }

    fn condition(&self, name: &Value) -> Result<Value, Stop> {
        self.resolve(&self.document.get("Conditions").look_up(name.text()?, &name.at)?)
    }

    fn substitute(&self, text: &Value, variables: &Value) -> Result<Value, Stop> {
        let at = &text.at;
        self.inputs.spend(text.weight, at)?;
        let mut parts = Vec::new();
        let mut rest = text.text()?;
        while let Some((before, after)) = rest.split_once("${")
            && let Some((name, after)) = after.split_once('}')
        {
            parts.push(at.text(before));
            parts.push(match (name.strip_prefix('!'), variables.entries()?.get(name)) {
                (Some(literal), _) => at.text(&format!("${{{literal}}}")),
                (None, Some(variable)) => self.resolve(variable)?,
                (None, None) => self.inputs.step(at, &|| self.reference(name.trim(), at))?,
            });
            rest = after;
        }
        parts.push(at.text(rest));
        at.joined(&parts, "")
    }

    /// A parameter, a resource, or a resource's attribute after a dot.
    fn reference(&self, name: &str, at: &Spot) -> Result<Value, Stop> {
        let declared = self.document.get("Parameters").get(name);
        let resource = self.document.get("Resources").get(name.strip_suffix(".Id").unwrap_or(name));
        match (name, resource.get("Type").optional_text()?) {
            ("AWS::NoValue", _) => Ok(at.null()),
            (REGION, _) => {
                self.has_used_region.set(true);
                let preset = Some(self.inputs.given.region.clone());
                self.inputs.take(Parameter { preset, ..Parameter::new(REGION, at, Origin::Region) })
            }
            _ if !declared.is_null() => self.parameter(name, &declared),
            (_, Some(kind)) if TABLES.contains(&kind) => {
                Ok(at.text(&name_or_stand_in(&self.property(&resource, "TableName"), name)))
            }
            (_, Some(TARGET)) => match self.scaling_owner(&resource)? {
                Some((id, dimension)) => at.joined(&[id, dimension, at.text("dynamodb")], "|"),
                None => Ok(at.text("||another service")),
            },
            _ => self.elsewhere(name, at),
        }
    }

    fn parameter(&self, name: &str, declared: &Value) -> Result<Value, Stop> {
        self.inputs.spend(declared.weight, &declared.at)?;
        let kind = declared.get("Type");
        let kind = kind.optional_text()?.unwrap_or_default();
        let is_list = kind.contains("List");
        let mut parameter = Parameter::new(name, &declared.at, Origin::Declared);
        if kind.starts_with("AWS::SSM::Parameter::Value") {
            // Its default is only where in Parameter Store the value is kept.
            parameter.origin = Origin::Elsewhere;
        } else if !declared.get("Default").is_null() {
            parameter.preset = Some(declared.get("Default").text()?.to_owned());
        }
        for allowed in declared.get("AllowedValues").items()?.iter().filter(|_| !is_list) {
            parameter.allowed.push(allowed.text()?.to_owned());
        }
        let value = self.inputs.take(parameter)?;
        if is_list {
            Ok(value.at.list(value.text()?.split(',').map(|item| value.at.text(item.trim())).collect()))
        } else {
            Ok(value)
        }
    }
}
