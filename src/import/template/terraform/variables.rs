//! A variable's value: the user's answer, or else a `.tfvars` file's, or else its default.

use hcl_edit::expr::Expression;

use super::expressions::{Scope, ident_of};
use super::functions::set_of;
use super::module::{Assigned, InFile};
use super::references::Evaluator;
use crate::import::template::fault::{LineStarts, Spot, Stop};
use crate::import::template::inputs::{Origin, Parameter};
use crate::import::template::value::{Entries, Value};

impl<'a> Evaluator<'a> {
    pub fn variable(&'a self, name: &str, used_at: &Spot) -> Result<Value, Stop> {
        let Some(InFile { code, lines }) = self.module.variables.get(name) else {
            return self.chosen(Parameter::new(name, used_at, Origin::Elsewhere), None);
        };
        let scope = Scope::new(self, lines);
        let default = code.body.get_attribute("default").map(|default| scope.evaluate(&default.value));
        let value =
            self.chosen(Parameter::new(name, &scope.spot(code), Origin::Declared), default.transpose()?)?;
        match code.body.get_attribute("type") {
            Some(kind) => scope.converted(&value, &kind.value),
            None => Ok(value),
        }
    }

    fn chosen(&'a self, mut parameter: Parameter, default: Option<Value>) -> Result<Value, Stop> {
        let assigned = self.assigned(&parameter.name)?;
        let preset = match &assigned[..] {
            [] => default,
            [only] => Some(only.clone()),
            // Which file wins depends on the command line that Terraform is run with.
            several => {
                parameter.allowed =
                    several.iter().filter_map(|one| one.text().ok()).map(str::to_owned).collect();
                None
            }
        };
        if let Some(first) = assigned.first() {
            parameter.origin = Origin::ValuesFile;
            parameter.at = first.at.clone();
        }
        let is_answered = self.inputs.given.values.contains_key(&parameter.name);
        match preset {
            // A list or a map would not fit in a field, so it is not offered for correction.
            Some(preset) if preset.text().is_err() && !is_answered => {
                if parameter.origin == Origin::Declared {
                    self.inputs.note_default(parameter.name);
                }
                Ok(preset)
            }
            _ => {
                parameter.preset = preset.and_then(|preset| preset.text().ok().map(str::to_owned));
                let value = self.inputs.take(parameter)?;
                if is_answered { self.typed(&value) } else { Ok(value) }
            }
        }
    }

    /// The different values that `.tfvars` files give it.
    fn assigned(&'a self, name: &str) -> Result<Vec<Value>, Stop> {
        let mut values: Vec<Value> = Vec::new();
        for assigned in self.module.assigned.get(name).into_iter().flatten() {
            let value = match assigned {
                Assigned::Hcl(InFile { code, lines }) => Scope::new(self, lines).evaluate(code)?,
                Assigned::Json(value) => value.clone(),
            };
            if !values.iter().any(|other| other.equals(&value).unwrap_or(false)) {
                values.push(value);
            }
        }
        Ok(values)
    }

    /// An answer is plain text, unless it is written as a list or a map.
    pub fn typed(&'a self, answer: &Value) -> Result<Value, Stop> {
        let text = answer.text()?.trim();
        if !text.starts_with(['[', '{']) {
            return Ok(answer.clone());
        }
        let code = hcl_edit::parser::parse_expr(text).map_err(|_| answer.wrong("a list or a map in HCL"))?;
        Scope::new(self, &LineStarts::of("", &answer.at).into()).evaluate(&code)
    }
}

impl Scope<'_> {
    /// Makes sets of what a type declares as sets, and fills in its optional attributes.
    fn converted(&self, value: &Value, kind: &Expression) -> Result<Value, Stop> {
        let at = &value.at;
        self.evaluator.inputs.spend(1, at)?;
        let Some(call) = kind.as_func_call() else { return Ok(value.clone()) };
        let Some(inner) = call.args.get(0) else { return Ok(value.clone()) };
        let items =
            || value.items()?.iter().map(|item| self.converted(item, inner)).collect::<Result<Vec<_>, _>>();
        match (call.name.name.as_str(), call.args.get(1)) {
            ("optional", Some(default)) if value.is_null() => self.converted(&self.evaluate(default)?, inner),
            _ if value.is_null() => Ok(value.clone()),
            ("optional", _) => self.converted(value, inner),
            ("list", _) => Ok(at.list(items()?)),
            ("set", _) => set_of(&items()?, at),
            ("map", _) => {
                let mut entries = Entries::new();
                for (key, entry) in value.entries()? {
                    entries.insert(key.clone(), self.converted(entry, inner)?);
                }
                Ok(at.map(entries))
            }
            ("object", _) => {
                let mut entries = value.entries()?.clone();
                for (key, kind) in inner.as_object().into_iter().flat_map(|object| object.iter()) {
                    let Some(key) = ident_of(key) else { continue };
                    entries.insert(key.to_owned(), self.converted(&value.get(key), kind.expr())?);
                }
                Ok(at.map(entries))
            }
            _ => Ok(value.clone()),
        }
    }
}
