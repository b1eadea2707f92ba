//! The templates among a draft's files: what the user has said about them, and the table that they then give.

use std::sync::Arc;

use super::File;
use super::draft::Draft;
use super::error::ImportError;
use super::label::is_same_name;
use super::progress::Progress;
use super::scaling::{LISTS, ScalingLists};
use super::template::{Defined, Findings, Given, Parsed, TemplateReader};
use crate::calc::Current;
use crate::text::all_of;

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
    pub async fn read(
        files: Vec<File>,
        reader: TemplateReader,
        region: &str,
        progress: Progress<'_>,
    ) -> Result<Self, ImportError> {
        Ok(Self {
            reader,
            parsed: reader.0(&files, progress).await?,
            files: files.into(),
            given: Given { region: region.to_owned(), ..Given::default() },
            findings: Findings::default(),
            parameter_names: Vec::new(),
            is_applied: false,
        })
    }

    /// Terraform's files may come one at a time. A file that comes again, or that clashes, replaces what waited.
    pub async fn after(self, waiting: Self) -> Self {
        let kept = waiting.files.iter().filter(|old| self.files.iter().all(|new| new.name != old.name));
        let files = kept.chain(self.files.iter()).cloned().collect();
        let joined =
            Self::read(files, self.reader, &self.given.region, Progress::UNSEEN).await.unwrap_or(self);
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

    /// Whether this default is part of a name that makes the table another than the one at hand, as `dev` is in
    /// `orders-dev`. Taking it would set that table's traffic aside.
    pub fn is_in_doubt(&self, default: &str) -> bool {
        let known = &self.given.known_tables;
        let name = self.findings.chosen.and_then(|at| self.findings.tables[at].name.as_ref());
        let is_named = |name: &String| known.iter().any(|known| is_same_name(known, name));
        let has_known = known.iter().any(|known| !known.is_empty());
        has_known
            && name.is_some_and(|name| {
                !is_named(name) && name.split(['-', '_', '.']).any(|part| part == default)
            })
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
        if let Some(Defined { description, scaling, .. }) = templates.defined() {
            for gsi in description.indexes.iter().filter(|index| index.is_global()) {
                self.add_index(&gsi.name);
            }
            self.descriptions.push(description.clone());
            // What AWS itself lists counts for more than a template does.
            if self.scaling.opened.is_empty() {
                self.scaling.entries.extend_from_slice(scaling);
            }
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

    /// What the template defines, if its table is the chosen one.
    fn chosen_template(&self) -> Option<&Defined> {
        self.templates.as_ref()?.defined().filter(|_| self.has_template_table())
    }

    pub(super) fn template_notes(&self) -> Vec<String> {
        let mut notes = self.chosen_template().map(|defined| defined.notes.clone()).unwrap_or_default();
        let names =
            self.templates.iter().flat_map(|templates| templates.files.iter()).map(|file| file.name.clone());
        let values = Vec::from_iter(names.filter(|name| name.contains(".tfvars")));
        if values.len() > 1 {
            notes.push(format!(
                "The values of {} are used together. If they are for different environments, open only one.",
                all_of(&values)
            ));
        }
        notes
    }

    /// Whether point-in-time recovery is on, where any file says so of the chosen table.
    pub(super) fn has_recovery(&self) -> Option<bool> {
        self.recovery.or(self.chosen_template().map(|defined| defined.recovery))
    }

    /// A template stands for every list, since what it leaves out is not there.
    pub(super) fn scaling_lists(&self) -> ScalingLists {
        let mut lists = self.scaling.clone();
        let is_provisioned = |defined: &Defined| defined.description.current == Current::Provisioned;
        if lists.opened.is_empty() && self.chosen_template().is_some_and(is_provisioned) {
            lists.opened.extend(LISTS.map(|(_, list)| list));
        }
        lists
    }

    /// Files that make no table, such as a `.tfvars` file, add to the templates that were opened before them.
    pub(super) async fn complete_templates(&mut self, earlier: &Self) {
        let adds_to_them = self.templates.as_ref().is_some_and(|new| new.findings.tables.is_empty());
        if let Some(old) = earlier.templates.as_deref().filter(|_| adds_to_them)
            && let Some(new) = self.take_templates()
        {
            self.add_templates(new.after(old.clone()).await);
            self.choose_table();
            self.review().await;
        }
    }

    /// Whether the chosen table is a template's.
    pub(super) fn has_template_table(&self) -> bool {
        self.description().is_some_and(|description| description.is_from_template())
    }
}
