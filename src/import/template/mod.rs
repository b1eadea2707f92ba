//! CloudFormation, SAM, Terraform and exported scripts, read as a table and its auto scaling.
//!
//! Other code reaches this only through a [`TemplateReader`] and the `dyn` [`Parsed`] that it returns. So the page
//! can leave all of it, with the YAML and HCL parsers, in a part of the wasm that loads when a template is opened.

mod cloudformation;
mod definition;
mod fault;
mod inputs;
mod json;
mod scaling;
mod script;
mod terraform;
mod value;
mod yaml;

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::pin::Pin;
use std::sync::Arc;

use self::cloudformation::Stack;
use self::definition::Definition;
use self::fault::{Spot, Stop};
use self::inputs::Inputs;
use self::script::{Exported, Warming};
use self::terraform::{Module, Plan};
use super::description::Description;
use super::error::ImportError;
use super::progress::Progress;
use super::scaling_entry::Entry;
use super::{File, foreign, without_bom};
use crate::calc::limits::ACCOUNT_TABLES;
use crate::calc::pause;
pub use fault::TemplateFault;
pub use inputs::{Origin, Parameter};

/// Twice what CloudFormation accepts.
const MOST_BYTES: usize = 2 << 20;
/// A Terraform plan describes every resource several times over.
const MOST_JSON_BYTES: usize = 10 << 20;

type Parsing<'a> = Pin<Box<dyn Future<Output = Result<Arc<dyn Parsed>, ImportError>> + 'a>>;
type Parse = for<'a> fn(&'a [File], Progress<'a>) -> Parsing<'a>;

#[derive(Clone, Copy, Debug)]
pub struct TemplateReader(pub(super) Parse);

impl TemplateReader {
    pub const ALL_FORMATS: Self = Self(|files, progress| Box::pin(parse(files, progress)));
}

/// Templates whose syntax is right. What they define depends on the answers.
pub trait Parsed: Debug + Send + Sync {
    fn find(&self, given: &Given) -> Findings;
}

/// What the templates are read against.
#[derive(Clone, Debug, Default)]
pub struct Given {
    /// What the user said of each parameter, by its name.
    pub values: BTreeMap<String, String>,
    /// The address of the table that the user chose.
    pub table: Option<String>,
    /// The tables that the other files name, or else the one on the page.
    pub known_tables: Vec<String>,
    /// The code of the scenario's Region.
    pub region: String,
}

#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub tables: Vec<Listed>,
    /// A position in `tables`.
    pub chosen: Option<usize>,
    /// Those that have a value, and those that need one.
    pub parameters: Vec<Parameter>,
    /// `None` while an answer is lacking.
    pub outcome: Option<Result<Defined, ImportError>>,
}

/// A table that a template makes.
#[derive(Clone, Debug)]
pub struct Listed {
    /// Its logical ID or its Terraform address.
    pub address: String,
    /// `None` where it is settled only by deploying.
    pub name: Option<String>,
}

/// The chosen table, as if AWS had described it.
#[derive(Clone, Debug)]
pub struct Defined {
    pub description: Description,
    pub scaling: Vec<Entry>,
    pub recovery: bool,
    pub notes: Vec<String>,
}

/// One CloudFormation template, one Terraform module, one plan, or one script that makes a table.
trait Template: Debug + Send + Sync {
    /// It includes a table that may not be made. Reading that table then asks what decides it.
    fn tables(&self, inputs: &Inputs) -> Vec<Listed>;

    fn define(&self, address: &str, inputs: &Inputs) -> Result<Definition, Stop>;
}

#[derive(Debug)]
struct Templates {
    /// Each with the name of its file.
    templates: Vec<(String, Box<dyn Template>)>,
    warmings: Vec<Warming>,
}

async fn parse(files: &[File], mut progress: Progress<'_>) -> Result<Arc<dyn Parsed>, ImportError> {
    let mut templates: Vec<(String, Box<dyn Template>)> = Vec::new();
    let mut warmings = Vec::new();
    let mut module = Module::default();
    let mut bytes_left = files.iter().map(|file| file.text.len()).sum();
    for File { name, text } in files {
        let progress = progress.take(text.len(), &mut bytes_left);
        let text = without_bom(text);
        let start = Spot { file: name.as_str().into(), line: 1 };
        let is_json = name.ends_with(".json") || json::start(text).is_some();
        let limit = if is_json { MOST_JSON_BYTES } else { MOST_BYTES };
        if text.len() > limit {
            return Err(ImportError::from(TemplateFault::TooLarge(limit)).within(name));
        }
        pause().await;
        if foreign::is_exported_script(text) {
            match script::parse(text, &start)? {
                Exported::NewTable(table) => templates.push((name.clone(), Box::new(table))),
                Exported::Warming(warming) => warmings.push(warming),
            }
        } else if name.ends_with(".tfvars.json") {
            module.add_values(&json::parse(text, &start, &[], progress).await?)?;
        } else if !foreign::is_terraform(name, text) {
            let document = match is_json {
                true => json::parse(text, &start, &[], progress).await,
                false => yaml::parse(text, &start, progress).await,
            };
            templates.push((name.clone(), Box::new(Stack::new(document?))));
        } else if is_json {
            templates.push((name.clone(), Box::new(Plan::parse(text, &start, progress).await?)));
        } else {
            module.add(text, &start, progress).await?;
        }
    }
    pause().await;
    templates.push(("Terraform".to_owned(), Box::new(module)));
    Ok(Arc::new(Templates { templates, warmings }))
}

impl Parsed for Templates {
    fn find(&self, given: &Given) -> Findings {
        let listing = Inputs::new(given);
        let mut found = Vec::new();
        for (file, template) in &self.templates {
            found.extend(template.tables(&listing).into_iter().map(|table| (file, template, table)));
        }
        if found.len() > ACCOUNT_TABLES {
            return Findings { outcome: Some(Err(TemplateFault::TooComplex.into())), ..Findings::default() };
        }
        let mut tables: Vec<Listed> = found.iter().map(|(.., table)| table.clone()).collect();
        if found.first().map(|first| first.0) != found.last().map(|last| last.0) {
            // Several templates may use the same logical ID.
            for (table, (file, ..)) in tables.iter_mut().zip(&found) {
                table.address = format!("{file}:{}", table.address);
            }
        }
        let chosen = choose(&tables, given);
        let reading = Inputs::new(given);
        let read = |at: usize| {
            let (_, template, table) = &found[at];
            let mut defined = template.define(&table.address, &reading)?.check(&reading)?;
            self.warmings.iter().try_for_each(|warming| warming.raise(&mut defined.description))?;
            Ok(defined)
        };
        let stray = self.warmings.iter().find_map(|warming| warming.check_among(&tables).err());
        let mut needed = Vec::new();
        let outcome = match stray.map(Err).or_else(|| chosen.map(read)) {
            Some(Ok(defined)) => Some(Ok(defined)),
            Some(Err(Stop::Fault(error))) => Some(Err(Arc::unwrap_or_clone(error))),
            Some(Err(Stop::Open(names))) => {
                needed = names.to_vec();
                None
            }
            None => tables.is_empty().then(|| Err(TemplateFault::NoTable.into())),
        };
        Findings { tables, chosen, parameters: reading.to_show(listing, &needed), outcome }
    }
}

fn choose(tables: &[Listed], given: &Given) -> Option<usize> {
    let only = |test: &dyn Fn(&Listed) -> bool| {
        let mut passing = (0..tables.len()).filter(|&at| test(&tables[at]));
        passing.next().filter(|_| passing.next().is_none())
    };
    only(&|table| Some(&table.address) == given.table.as_ref())
        .or_else(|| only(&|table| table.name.as_ref().is_some_and(|name| given.known_tables.contains(name))))
        .or_else(|| only(&|_| true))
}
