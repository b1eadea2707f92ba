//! The chosen changes of many tables as code. Each change gets its code, or a note that says why it has none.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::advice::Advice;
use super::job::{Advised, Job};
use super::{deletions, document, together};
use crate::calc::account::{Change, Finding, Row, Statement};
use crate::calc::{Plan, TableClass, is_valid_name, sorted_by};
use crate::export::node::commented;
use crate::export::{ExportError, Format, Scope, cautions, dry_run};

const MADE_UP: &str =
    "This account is made up. Do not use this code: a real table could have one of these names.";

const SHARED: &str = "It gets some settings from another replica, because DynamoDB shares them between Regions. So its bill \
    may differ from its row's.";

/// An account keeps no minutes, so the tables that are `wanted` are read again, and each one's plan is given to `add`.
pub struct Code {
    format: Format,
    is_example: bool,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AccountCode {
    pub text: String,
    pub file: &'static str,
    /// The changes that have no code, and then what to know before running the rest. Each names its table.
    pub notes: Vec<String>,
}

struct Entry {
    row: Row,
    /// The class to move to, if that is chosen and can have code.
    class: Option<TableClass>,
    awaits_plan: bool,
    keeps_left_overs: bool,
    advice: Option<Advice>,
    job: Option<Job>,
    deletions: String,
    refusals: Vec<String>,
    cautions: Vec<String>,
}

impl Code {
    pub fn new(statement: &Statement, format: Format) -> Self {
        let is_active = |row: &&Row| {
            row.actions.iter().any(|action| action.status.is_proposed())
                || together::changes_capacity(statement, row)
        };
        // Left-over scaling goes first, while a table that is about to be provisioned is still on-demand.
        let (left_over, tables): (Vec<&Row>, Vec<&Row>) =
            statement.rows.iter().filter(is_active).partition(|row| row.table.observed.is_none());
        let entries = left_over.into_iter().chain(tables).map(|row| Entry::new(statement, row, format));
        Self { format, is_example: false, entries: entries.collect() }
    }

    /// The code of the made-up account says so, and its scripts are dry runs.
    pub fn for_example(self, is_example: bool) -> Self {
        Self { is_example, ..self }
    }

    /// Each table whose plan is needed, by its Region's code and its name.
    pub fn wanted(&self) -> Vec<(String, String)> {
        let waiting = self.entries.iter().filter(|entry| entry.awaits_plan).map(|entry| &entry.row.table);
        waiting.map(|table| (table.region.code.clone(), table.name.clone())).collect()
    }

    /// A plan that is not wanted changes nothing.
    pub fn add(&mut self, plan: &Plan) {
        let table = &plan.scenario.table;
        let is_for = |Entry { row, awaits_plan, .. }: &Entry| {
            *awaits_plan && row.table.name == table.name && row.table.region.code == table.region.code
        };
        if let Some(entry) = self.entries.iter_mut().find(|entry| is_for(entry)) {
            entry.take_advice(plan);
        }
    }

    pub fn finish(mut self, is_dry_run: bool) -> AccountCode {
        let mut tables: BTreeMap<_, Vec<&mut Entry>> = BTreeMap::new();
        for entry in self.entries.iter_mut().filter(|entry| entry.awaits_plan || entry.advice.is_some()) {
            tables.entry(together::whole_table(&entry.row)).or_default().push(entry);
        }
        tables.into_values().for_each(|replicas| write_job(replicas, self.format));
        let is_dry_run = is_dry_run || self.is_example;
        let mut notes = Vec::from_iter(self.is_example.then(|| MADE_UP.to_owned()));
        let mut cautions = Vec::new();
        let mut jobs = Vec::new();
        let mut deletions = Vec::new();
        for entry in self.entries {
            let title = format!("{} in {}", entry.row.table.name, entry.row.table.region.code);
            notes.extend(entry.refusals.iter().map(|words| format!("{title}: {words}")));
            cautions.extend(entry.cautions.iter().map(|words| format!("{title}: {words}")));
            let class_alone = || Some(Job::class_alone(&entry.row, entry.class?, self.format));
            jobs.extend(entry.job.or_else(class_alone).map(|job| (title, job)));
            deletions.extend(Some(entry.deletions).filter(|text| !text.is_empty()));
        }
        notes.extend(cautions);
        let mut ending = String::new();
        if !deletions.is_empty() {
            notes.push("The code deletes no table or GSI. Those commands are comments at its end, for you to check and run.".to_owned());
            ending = format!("\n{}\n{}", commented(deletions::HEADING), deletions.join("\n"));
        }
        if jobs.is_empty() {
            notes.push("There is no change to run.".to_owned());
        }
        let opening: String = notes.iter().map(|note| commented(&format!("Note: {note}"))).collect();
        let templates = || document::templates(&opening, &jobs, &ending, is_dry_run);
        let script = || document::script(&opening, &jobs, &ending);
        let (text, file) = match self.format {
            Format::Cli if is_dry_run => (dry_run(&script()), "changes.sh"),
            Format::Cli => (script(), "changes.sh"),
            Format::CloudFormation => (templates(), "cloudformation-changes.txt"),
            Format::Terraform => (templates(), "terraform-changes.txt"),
        };
        AccountCode { text, file, notes }
    }
}

impl Entry {
    fn new(statement: &Statement, row: &Row, format: Format) -> Self {
        let mut entry = Self {
            row: row.clone(),
            class: None,
            awaits_plan: false,
            keeps_left_overs: false,
            advice: None,
            job: None,
            deletions: String::new(),
            refusals: Vec::new(),
            cautions: Vec::new(),
        };
        if let Some(name) = names(row).find(|name| !is_valid_name(name)) {
            entry.refusals.push(format!("It has no code. {}", ExportError::Name(name.clone())));
            return entry;
        }
        entry.deletions = deletions::of(row);
        if let Some(Finding::LeftOverScaling { index, targets }) = row.table.findings.first() {
            entry.job = Some(Job::remove_left_over(row, index.as_deref(), targets, format));
        }
        if let Some(class) = together::chosen_class(row) {
            match together::against_class(statement, row) {
                Some(why) => entry.refuse("class", &why),
                None => entry.class = Some(class),
            }
        }
        entry.awaits_plan = together::changes_capacity(statement, row);
        entry.keeps_left_overs = entry.awaits_plan && together::keeps_left_overs(statement, row);
        entry
    }

    fn refuse(&mut self, what: &str, why: &str) {
        self.refusals.push(format!("There is no code for its change of {what}. {why}"));
    }

    fn changes_capacity(&self) -> bool {
        self.row.changes().contains(&Change::Capacity)
    }

    fn take_advice(&mut self, plan: &Plan) {
        self.awaits_plan = false;
        self.advice = Some(Advice::of(plan, self.changes_capacity(), self.class));
        if self.changes_capacity() {
            self.cautions =
                cautions(plan, plan.winner(), Scope::Capacity).iter().map(ToString::to_string).collect();
        }
    }
}

/// One job changes all of a table's replicas, or none of them. A table that is not global is its own one replica.
fn write_job(replicas: Vec<&mut Entry>, format: Format) {
    let mut replicas = sorted_by(replicas, |entry| Reverse(entry.advice.as_ref().map(Advice::priority)));
    match joint_job(&mut replicas, format) {
        Ok(job) => replicas[0].job = Some(job),
        Err(why) => {
            for entry in replicas.into_iter().filter(|entry| entry.changes_capacity()) {
                entry.cautions.clear();
                entry.refuse("capacity", &why);
            }
        }
    }
}

fn joint_job(replicas: &mut [&mut Entry], format: Format) -> Result<Job, String> {
    let own: Option<Vec<Advice>> = replicas.iter_mut().map(|entry| entry.advice.take()).collect();
    let own = own.ok_or("The table could not be read again. Open its file again.")?;
    let all = Vec::from_iter(&own);
    let shared: Result<Vec<Advice>, _> = own.iter().map(|advice| advice.shared_with(&all)).collect();
    let shared = shared.map_err(|error| error.to_string())?;
    let advised =
        shared[0].settings_with(&shared[1..], format).and_then(|settings| Advised::of(&settings, format));
    let advised = advised.map_err(|error| error.to_string())?;
    if advised.removes_all_scaling && replicas.iter().any(|entry| entry.keeps_left_overs) {
        let why = "It would also remove the table's left-over scaling, and you left that out. Choose both, or neither.";
        return Err(why.to_owned());
    }
    let lead = replicas[0].row.table.region;
    for ((entry, own), shared) in replicas.iter_mut().zip(&own).zip(&shared) {
        if !shared.has_setup_of(own) {
            entry.cautions.iter_mut().for_each(|words| words.insert_str(0, "For this Region alone: "));
            entry.cautions.insert(0, SHARED.to_owned());
        }
        if entry.changes_capacity() && entry.row.table.region != lead {
            entry.cautions.insert(0, format!("Its change of capacity is in the code for {}.", lead.code));
        }
        entry.cautions.extend_from_slice(&entry.row.table.caveats);
    }
    Ok(advised.job)
}

/// Those that reach the code without passing through an export's own check.
fn names(row: &Row) -> impl Iterator<Item = &String> {
    let gsis = row.table.findings.iter().flat_map(|finding| match finding {
        Finding::UnreadGsis(names) => names.as_slice(),
        Finding::LeftOverScaling { index, .. } => index.as_slice(),
        _ => &[],
    });
    std::iter::once(&row.table.name).chain(gsis)
}
