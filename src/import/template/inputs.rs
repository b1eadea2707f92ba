//! What one reading of a template takes from outside it, and how much work the reading may do.

use std::cell::{Cell, RefCell};

use super::Given;
use super::fault::{Spot, Stop, TemplateFault};
use super::value::Value;
use crate::import::error::short;
use crate::text::all_of;

/// Hundreds of tables made by one loop take a tenth of this.
const MOST_STEPS: usize = 1_000_000;
/// Expressions inside expressions, and the references between them.
const MOST_LEVELS: usize = 150;
/// More than a dialog can usefully show.
const MOST_PARAMETERS: usize = 200;

/// A parameter, a variable, or anything else that the user can give a value to.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub at: Spot,
    pub origin: Origin,
    /// Its value unless the user gives another.
    pub preset: Option<String>,
    /// Empty if any value will do.
    pub allowed: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// The template declares it, and any preset is its default.
    Declared,
    /// A `.tfvars` file gives it, or several give different values.
    ValuesFile,
    /// It comes from another stack, a data source, or a file that was not opened.
    Elsewhere,
    /// The Region that the template is deployed in.
    Region,
    /// The replica of a global table whose settings are read.
    Replica,
}

impl Parameter {
    pub fn new(name: &str, at: &Spot, origin: Origin) -> Self {
        Self { name: name.to_owned(), at: at.clone(), origin, preset: None, allowed: Vec::new() }
    }
}

pub struct Inputs<'a> {
    pub given: &'a Given,
    used: RefCell<Vec<Parameter>>,
    /// The defaults that were taken, in words.
    defaults: RefCell<Vec<String>>,
    steps: Cell<usize>,
    levels: Cell<usize>,
}

impl<'a> Inputs<'a> {
    pub fn new(given: &'a Given) -> Self {
        let (used, defaults, steps, levels) = Default::default();
        Self { given, used, defaults, steps, levels }
    }

    /// The user's answer, or else the preset.
    pub fn take(&self, parameter: Parameter) -> Result<Value, Stop> {
        let Parameter { name, at, origin, preset, allowed } = parameter.clone();
        let mut used = self.used.borrow_mut();
        match used.iter().position(|other| other.name == name) {
            Some(position) => used[position] = parameter,
            None if used.len() < MOST_PARAMETERS => used.push(parameter),
            None => return Err(at.stop(TemplateFault::TooComplex)),
        }
        match (self.given.values.get(&name), preset) {
            (Some(answer), _) if allowed.is_empty() || allowed.contains(answer) => Ok(at.text(answer)),
            (None, Some(preset)) => {
                if origin == Origin::Declared {
                    self.note_default(format!("{name} = “{}”", short(&preset)));
                }
                Ok(at.text(&preset))
            }
            _ => Err(Stop::Open([name].into())),
        }
    }

    pub fn note_default(&self, words: String) {
        let mut defaults = self.defaults.borrow_mut();
        if defaults.len() < MOST_PARAMETERS && !defaults.contains(&words) {
            defaults.push(words);
        }
    }

    pub fn defaults_note(&self) -> Option<String> {
        let defaults = self.defaults.borrow();
        let noun = if defaults.len() == 1 { "default is" } else { "defaults are" };
        (!defaults.is_empty()).then(|| format!("The template's {noun} used for {}.", all_of(&defaults)))
    }

    /// The parameters of both readings that have a value to correct, or are needed.
    pub fn to_show(&self, other: Self, needed: &[String]) -> Vec<Parameter> {
        let mut all = self.used.take();
        let mut others = other.used.take();
        others.retain(|other| all.iter().all(|own| own.name != other.name));
        all.append(&mut others);
        all.retain(|Parameter { name, preset, .. }| {
            preset.is_some() || self.given.values.contains_key(name) || needed.contains(name)
        });
        all
    }

    pub fn spend(&self, steps: usize, at: &Spot) -> Result<(), Stop> {
        self.steps.set(self.steps.get().saturating_add(steps));
        if self.steps.get() > MOST_STEPS { Err(at.stop(TemplateFault::TooComplex)) } else { Ok(()) }
    }

    /// Every evaluation goes through this, so that no template can fill the stack or the memory, or run for long.
    pub fn step(&self, at: &Spot, evaluate: &dyn Fn() -> Result<Value, Stop>) -> Result<Value, Stop> {
        self.spend(if self.levels.get() < MOST_LEVELS { 1 } else { MOST_STEPS }, at)?;
        self.levels.update(|levels| levels + 1);
        let result = evaluate();
        self.levels.update(|levels| levels - 1);
        let value = result?;
        value.known()?;
        if value.is_too_complex() { Err(at.stop(TemplateFault::TooComplex)) } else { Ok(value) }
    }
}
