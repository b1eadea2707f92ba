//! The templates among a draft's files: what the user has said about them, and the table that they then give.

use std::sync::Arc;

use super::File;
use super::draft::Draft;
use super::error::ImportError;
use super::scaling::LISTS;
use super::template::{Defined, Findings, Given, Parsed, TemplateReader};
use crate::calc::Current;

#[derive(Clone, Debug)]
pub struct Templates {
    reader: TemplateReader,
    files: Arc<[File]>,
    parsed: Arc<dyn Parsed>,
    pub given: Given,
    pub findings: Findings,
    /// Every parameter that has been shown. Its position here stays, while answers add and remove others.
    pub parameter_names: Vec<String>,
    /// Its table is in the scenario, where the user may have edited it since.
    is_applied: bool,
}

impl Templates {
    pub fn read(files: Vec<File>, reader: TemplateReader, region: &str) -> Result<Self, ImportError> {
        Ok(Self {
            reader,
            parsed: reader.0(&files)?,
            files: files.into(),
            given: Given { region: region.to_owned(), ..Given::default() },
            findings: Findings::default(),
            parameter_names: Vec::new(),
            is_applied: false,
        })
    }

    /// Terraform's files may come one at a time. A file that comes again, or that clashes, replaces what waited.
    pub fn after(self, waiting: Self) -> Self {
        let kept = waiting.files.iter().filter(|old| self.files.iter().all(|new| new.name != old.name));
        let files = kept.chain(self.files.iter()).cloned().collect();
        let joined = Self::read(files, self.reader, &self.given.region).unwrap_or(self);
        Self { given: waiting.given, ..joined }
    }

    pub fn applied(self) -> Self {
        Self { is_applied: true, ..self }
    }

    pub fn error(&self) -> Option<&ImportError> {
        self.findings.outcome.as_ref()?.as_ref().err()
    }

    fn defined(&self) -> Option<&Defined> {
        self.findings.outcome.as_ref()?.as_ref().ok().filter(|_| !self.is_applied)
    }

    /// Whether the template has this table besides the chosen one.
    fn has_other(&self, name: &str) -> bool {
        self.findings.tables.iter().any(|table| table.name.as_deref() == Some(name))
    }
}

impl Draft {
    /// Gives a template's parameter or variable a value, whether or not it is asked for.
    pub async fn set_parameter(&mut self, name: &str, value: &str) {
        self.give_value(name, value);
        self.review().await;
    }

    pub(super) fn give_value(&mut self, name: &str, value: &str) {
        self.tell_templates(&|given| drop(given.values.insert(name.to_owned(), value.to_owned())));
    }

    /// Changes what the templates are read against, and reads them again.
    pub(super) fn tell_templates(&mut self, change: &dyn Fn(&mut Given)) {
        let Some(mut templates) = self.take_templates() else { return };
        change(&mut templates.given);
        self.add_templates(templates);
        self.choose_table();
    }

    /// Takes out the templates, with the table that they gave.
    pub(super) fn take_templates(&mut self) -> Option<Templates> {
        let templates = Arc::unwrap_or_clone(self.templates.take()?);
        if let Some(defined) = templates.defined() {
            self.descriptions.retain(|description| !description.is_from_template());
            self.scaling.entries.retain(|entry| !defined.scaling.contains(entry));
        }
        Some(templates)
    }

    pub(super) fn add_templates(&mut self, mut templates: Templates) {
        let named = self.new_columns().filter_map(|column| column.meaning.table.clone());
        let mut known_tables: Vec<String> = named.chain(self.scaling.tables().cloned()).collect();
        if known_tables.is_empty() {
            known_tables.push(self.home.clone());
        }
        templates.given.known_tables = known_tables;
        templates.findings = templates.parsed.find(&templates.given);
        templates.is_applied = false;
        let Findings { tables, chosen, parameters, .. } = &templates.findings;
        // The choice must stand when a later answer changes the tables' names.
        if let Some(chosen) = chosen.filter(|_| tables.len() > 1) {
            templates.given.table = Some(tables[chosen].address.clone());
        }
        for parameter in parameters {
            if !templates.parameter_names.contains(&parameter.name) {
                templates.parameter_names.push(parameter.name.clone());
            }
        }
        if let Some(Defined { description, scaling, recovery, .. }) = templates.defined() {
            for gsi in description.indexes.iter().filter(|index| index.is_global()) {
                self.add_index(&gsi.name);
            }
            if description.current == Current::Provisioned && self.scaling.is_empty() {
                self.scaling.opened.extend(LISTS.map(|(_, list)| list));
            }
            self.descriptions.push(description.clone());
            self.scaling.entries.extend_from_slice(scaling);
            self.recovery = Some(*recovery);
        }
        self.templates = Some(Arc::new(templates));
    }

    /// A table without a name is taken to be the one on the page, unless the template has that one too.
    pub(super) fn template_rules_out_home(&self) -> bool {
        self.templates.as_ref().is_some_and(|templates| {
            templates.defined().is_some_and(|defined| defined.description.name.is_empty())
                && templates.has_other(&self.home)
        })
    }

    pub(super) fn template_notes(&self) -> &[String] {
        let defined = self.templates.as_ref().and_then(|templates| templates.defined());
        defined.map_or(&[], |defined| &defined.notes)
    }

    /// Whether the chosen table is a template's.
    pub(super) fn has_template_table(&self) -> bool {
        self.description().is_some_and(|description| description.is_from_template())
    }
}
