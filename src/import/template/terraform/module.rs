//! The `.tf` and `.tfvars` files that were opened together, as one module.

use std::collections::BTreeMap;
use std::sync::Arc;

use hcl_edit::Span;
use hcl_edit::expr::Expression;
use hcl_edit::structure::{Block, Structure};

use super::references::Evaluator;
use super::resources;
use crate::import::error::{ImportError, short};
use crate::import::template::definition::Definition;
use crate::import::template::fault::{LineStarts, Spot, Stop, TemplateFault};
use crate::import::template::inputs::Inputs;
use crate::import::template::value::Value;
use crate::import::template::{Listed, Template};
use crate::text::all_of;

/// A note names no more modules than this.
const MOST_NAMED: usize = 5;

/// A piece of HCL, with the file that it is in.
#[derive(Debug)]
pub struct InFile<T> {
    pub code: T,
    pub lines: Arc<LineStarts>,
}

/// What a `.tfvars` file gives a variable.
#[derive(Debug)]
pub enum Assigned {
    Hcl(InFile<Expression>),
    Json(Value),
}

#[derive(Debug, Default)]
pub struct Module {
    /// By address, such as `aws_dynamodb_table.orders`.
    pub resources: BTreeMap<String, InFile<Block>>,
    /// By `aws`, or by `aws.` and an alias.
    pub providers: BTreeMap<String, InFile<Block>>,
    pub variables: BTreeMap<String, InFile<Block>>,
    pub locals: BTreeMap<String, InFile<Expression>>,
    pub assigned: BTreeMap<String, Vec<Assigned>>,
    /// The names of the modules that it calls.
    called: Vec<String>,
}

pub fn spot(code: &impl Span, lines: &LineStarts) -> Spot {
    lines.spot(code.span().map_or(0, |span| span.start))
}

fn add_once<T: Span>(
    all: &mut BTreeMap<String, InFile<T>>,
    name: String,
    code: T,
    lines: &Arc<LineStarts>,
) -> Result<(), ImportError> {
    let at = spot(&code, lines);
    match all.insert(name.clone(), InFile { code, lines: lines.clone() }) {
        Some(_) => Err(at.error(TemplateFault::Twice(name))),
        None => Ok(()),
    }
}

impl Module {
    pub fn add(&mut self, text: &str, start: &Spot) -> Result<(), ImportError> {
        let body = hcl_edit::parser::parse_body(text).map_err(|error| {
            let fault = TemplateFault::Syntax { language: "HCL", problem: error.message().to_owned() };
            start.on_line(error.location().line()).error(fault)
        })?;
        let lines = Arc::new(LineStarts::of(text, start));
        for structure in body {
            match structure {
                Structure::Block(block) => self.add_block(block, &lines)?,
                Structure::Attribute(attribute) => {
                    let value = Assigned::Hcl(InFile { code: attribute.value, lines: lines.clone() });
                    self.assigned.entry(attribute.key.as_str().to_owned()).or_default().push(value);
                }
            }
        }
        Ok(())
    }

    /// From a `.tfvars.json` file.
    pub fn add_values(&mut self, values: &Value) -> Result<(), ImportError> {
        let entries = values.entries().map_err(|_| values.at.error(TemplateFault::OtherTerraformJson))?;
        for (name, value) in entries {
            self.assigned.entry(name.clone()).or_default().push(Assigned::Json(value.clone()));
        }
        Ok(())
    }

    fn add_block(&mut self, block: Block, lines: &Arc<LineStarts>) -> Result<(), ImportError> {
        let name = block.labels.iter().map(|label| label.as_str()).collect::<Vec<_>>().join(".");
        match block.ident.as_str() {
            "resource" => add_once(&mut self.resources, name, block, lines)?,
            "variable" => add_once(&mut self.variables, name, block, lines)?,
            "module" => self.called.push(short(&name)),
            "provider" => {
                let alias = block.body.get_attribute("alias").and_then(|alias| alias.value.as_str());
                let name = alias.map_or(name.clone(), |alias| format!("{name}.{alias}"));
                add_once(&mut self.providers, name, block, lines)?;
            }
            "locals" => {
                for local in block.body.into_attributes() {
                    add_once(&mut self.locals, local.key.as_str().to_owned(), local.value, lines)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn note_on_modules(&self) -> Option<String> {
        let named = &self.called[..self.called.len().min(MOST_NAMED)];
        (!named.is_empty()).then(|| {
            format!(
                "Modules, such as {}, are not read. If one sets this table's auto scaling, open the output of terraform show -json.",
                all_of(named)
            )
        })
    }
}

impl Template for Module {
    fn tables(&self, inputs: &Inputs) -> Vec<Listed> {
        let evaluator = Evaluator::new(self, inputs);
        resources::tables(&|kind| evaluator.instances(kind))
    }

    fn define(&self, address: &str, inputs: &Inputs) -> Result<Definition, Stop> {
        let evaluator = Evaluator::new(self, inputs);
        let mut table = resources::define(address, &|kind| evaluator.instances(kind))?;
        table.notes.extend(self.note_on_modules());
        Ok(table)
    }
}
