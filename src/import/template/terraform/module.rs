//! The `.tf` and `.tfvars` files that were opened together, as one module.

use std::collections::BTreeMap;
use std::sync::Arc;

use hcl_edit::Span;
use hcl_edit::expr::Expression;
use hcl_edit::structure::{Block, Body, Structure};

use super::references::Evaluator;
use super::resources;
use crate::import::error::{ImportError, short};
use crate::import::progress::{BYTES_AT_ONCE, Progress};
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

/// The parser cannot pause, so a long file goes to it in pieces. This is the first piece of `text`, with its length.
fn first_piece(text: &str, start: &Spot) -> Result<(Body, usize), ImportError> {
    let mut least = BYTES_AT_ONCE;
    loop {
        let from = text.ceil_char_boundary(least);
        let length = text[from..].find("\nresource \"").map_or(text.len(), |at| from + at + 1);
        match hcl_edit::parser::parse_body(&text[..length]) {
            Ok(body) => return Ok((body, length)),
            // The cut may lie inside a comment or a heredoc.
            Err(_) if length < text.len() => least = 2 * length,
            Err(error) => {
                let fault = TemplateFault::Syntax { language: "HCL", problem: error.message().to_owned() };
                return Err(start.on_line(start.line as usize + error.location().line() - 1).error(fault));
            }
        }
    }
}

impl Module {
    pub async fn add(&mut self, text: &str, start: &Spot, progress: Progress<'_>) -> Result<(), ImportError> {
        let mut start = start.clone();
        let mut done = 0;
        while done < text.len() {
            progress.reach(done, text.len()).await;
            let (body, length) = first_piece(&text[done..], &start)?;
            let lines = Arc::new(LineStarts::of(&text[done..done + length], &start));
            self.add_body(body, &lines)?;
            start = lines.spot(length);
            done += length;
        }
        Ok(())
    }

    fn add_body(&mut self, body: Body, lines: &Arc<LineStarts>) -> Result<(), ImportError> {
        for structure in body {
            match structure {
                Structure::Block(block) => self.add_block(block, lines)?,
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
