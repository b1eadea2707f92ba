//! Links and files as one scenario, through the same readers as the page.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::answers::Answers;
use super::disk::{AtOnce, DiskFile};
use super::terminal::Failure;
use crate::calc::{Scenario, finish};
use crate::import::account::{Entry, TableEntry};
use crate::import::{self, File, Progress};
use crate::link::saved::Saved;
use crate::link::settings::{self, Key};
use crate::link::{self, Link};
use crate::work::{Source, SourceFile};

#[derive(clap::Args)]
pub struct Inputs {
    /// A link or a scenario file, and any files of the table to lay over it. A file may hold a link, and - is standard input
    #[arg(required = true, value_name = "LINK_OR_FILE")]
    pub given: Vec<PathBuf>,
    /// Change a setting after the files are read, by its key in a link. It can be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    set: Vec<(Key, String)>,
    #[command(flatten)]
    pub answers: Answers,
}

pub struct Opened {
    pub scenario: Scenario,
    /// What was read from the files, a sentence each.
    pub read: Vec<String>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
}

fn setting(text: &str) -> Result<(Key, String), String> {
    let (key, value) = text.split_once('=').ok_or("Write it like writes=200.")?;
    Ok((key.parse::<Key>().map_err(|error| error.to_string())?, value.to_owned()))
}

impl Inputs {
    pub fn open(&self) -> Result<Opened, Failure> {
        let mut opened = open(&self.given, &self.answers)?;
        for (key, value) in &self.set {
            settings::set(&mut opened.scenario, *key, value)
                .map_err(|error| format!("--set {key}={value}: {error}"))?;
        }
        Ok(opened)
    }
}

/// The arguments, by what they hold.
#[derive(Default)]
struct Sorted {
    links: Vec<Link>,
    accounts: Vec<DiskFile>,
    others: Vec<File>,
}

pub fn open(given: &[PathBuf], answers: &Answers) -> Result<Opened, Failure> {
    let Sorted { links, accounts, others } = sort(given)?;
    // The files are read against the scenario, so that comes first.
    let scenario = scenario_of(links)?;
    let opened = finish(import::open(others, &scenario, Progress::UNSEEN))?;
    if let Some(File { name, .. }) = opened.items.first().or(opened.unknown.first()) {
        let remedy = "To measure items, use item-size.";
        return Err(format!("{name}: This JSON is not metrics, a table or a scenario. {remedy}").into());
    }
    let mut notes = Vec::new();
    let draft = match (accounts.len(), opened.draft) {
        (0, None) => return Ok(Opened { scenario, read: Vec::new(), notes }),
        (0, Some(draft)) => draft,
        (1, None) => {
            let table = one_table(&Source::Files(accounts), answers.table.as_deref(), &mut notes)?;
            finish(table.draft(&scenario)).map_err(|unread| unread.to_string())?
        }
        _ => return Err("Give an account file without other tables or metrics.".into()),
    };
    let draft = answers.settle(finish(draft.after(None, &scenario)), &mut notes)?;
    let applied = finish(draft.apply(&scenario, Progress::UNSEEN))?;
    if applied.is_new_table && scenario.has_traffic() && !applied.scenario.has_traffic() {
        let fault = "The files are of another table or Region than the link, so its traffic would be lost. Give each table's own link.";
        return Err(fault.into());
    }
    notes.extend(applied.notes);
    Ok(Opened { scenario: applied.scenario, read: applied.summary, notes })
}

fn sort(given: &[PathBuf]) -> Result<Sorted, Failure> {
    let mut sorted = Sorted::default();
    for argument in given {
        if let Some(address) = typed_link(argument) {
            sorted.links.push(link::read(address)?);
            continue;
        }
        let file = DiskFile::open(argument)?;
        if finish(file.is_account_file()) {
            sorted.accounts.push(file);
            continue;
        }
        let file = file.text()?;
        match stored_link(&file) {
            Some(address) => {
                sorted.links.push(link::read(address).map_err(|error| format!("{}: {error}", file.name))?)
            }
            None => sorted.others.push(file),
        }
    }
    let (saved, others) = finish(import::scenarios_apart(sorted.others));
    for File { name, text } in saved {
        let link = Saved::read(import::without_bom(&text)).and_then(|saved| saved.open());
        sorted.links.push(link.map_err(|error| format!("{name}: {error}"))?);
    }
    Ok(Sorted { others, ..sorted })
}

fn typed_link(argument: &Path) -> Option<&str> {
    argument.to_str().filter(|text| text.contains(['#', '=']) && !argument.exists())
}

/// One line that begins as an address, a fragment or a key does. Only a `.tfvars` file can also look like that.
fn stored_link(file: &File) -> Option<&str> {
    let line = import::without_bom(&file.text).trim();
    let (start, _) = line.split_once('=')?;
    let is_in_address = |letter: char| letter.is_ascii_graphic() && !"{[\"".contains(letter);
    (start.chars().all(is_in_address) && !line.contains('\n') && !file.name.ends_with(".tfvars"))
        .then_some(line)
}

/// A script cannot see a warning on a page, so a link with a bad key is refused whole.
fn scenario_of(mut links: Vec<Link>) -> Result<Scenario, Failure> {
    match links.pop() {
        None => Ok(link::blank()),
        Some(_) if !links.is_empty() => {
            Err("Give one link or one scenario file, not several. To change a setting, add --set KEY=VALUE."
                .into())
        }
        Some(link) if link.problems.is_empty() => Ok(link.scenario),
        Some(link) => Err(Failure(link.alerts())),
    }
}

/// The table of this name, or the only one. Of a table that comes twice, the later counts.
fn one_table(
    source: &Source<DiskFile>,
    name: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<TableEntry, Failure> {
    let mut found: Option<TableEntry> = None;
    let mut has_rival = false;
    let visit = async |entry: Entry| {
        match entry {
            Entry::Table(table) if name.is_none_or(|name| name == table.name) => {
                let is_another =
                    |other: &TableEntry| (&other.name, other.region) != (&table.name, table.region);
                has_rival = found.as_ref().is_some_and(is_another);
                found = Some(table);
            }
            Entry::Unread(unread) => notes.push(unread.to_string()),
            Entry::Table(_) | Entry::LeftOver(_) => {}
        }
        if has_rival { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    finish(source.read(&AtOnce, visit))?;
    let fault = match (found, name) {
        (Some(table), _) if !has_rival => return Ok(table),
        (Some(_), None) => "several tables. Add --table=NAME, or use the account command.".to_owned(),
        (Some(_), Some(name)) => {
            format!("tables called {name} in several Regions. Collect one Region alone.")
        }
        (None, None) => "no table that can be read.".to_owned(),
        (None, Some(name)) => format!("no table called {name} that can be read."),
    };
    let fault = format!("{}: The file holds {fault}", source.names().concat());
    Err(Failure([&[fault], &notes[..]].concat()))
}
