//! The traffic files, table files and templates that users bring.
//!
//! [`open`] parses them once into a [`Draft`]. The draft lists its [`Question`]s, takes answers and
//! corrections, and gives a new scenario with a summary of what was read.
//!
//! Each step that goes through a file's rows is `async`, and pauses often. See `calc::pause`.

pub mod account;
mod apply;
mod basis;
mod causes;
mod cell;
mod choices;
mod clock;
mod cron;
mod delimited;
mod description;
mod draft;
mod encoding;
mod error;
pub mod fetch;
mod foreign;
mod grid;
pub mod items;
mod join;
mod json;
mod label;
mod layout;
mod metrics;
mod outline;
mod owners;
mod progress;
mod questions;
mod resample;
mod scaling;
mod scaling_entry;
mod seen;
mod shared;
mod source;
mod stamp;
pub mod summary;
mod template;
mod template_questions;
mod templates;
mod traffic;

use self::outline::Outline;
use self::progress::BYTES_AT_ONCE;
use self::templates::Templates;
use crate::calc::limits::FILE_BYTES;
use crate::calc::{Scenario, pause};
use crate::link::saved;
pub use apply::Applied;
pub use choices::Choice;
pub use draft::Draft;
pub use encoding::decode;
pub use error::{FileFault, ImportError};
pub use progress::Progress;
pub use questions::{Place, Question, QuestionTopic};
pub use template::{TemplateFault, TemplateReader};
pub use template_questions::AskedParameter;

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub text: String,
}

/// The files, sorted by what they hold.
#[derive(Clone, Debug, Default)]
pub struct Opened {
    /// The traffic, the table and its settings, if any file held some.
    pub draft: Option<Draft>,
    /// Files that are sure to hold items, untouched, for the item reader.
    pub items: Vec<File>,
    /// JSON of any other shape. Any object could be an item, so only the user can say that one is.
    pub unknown: Vec<File>,
    /// A file is a template, and no reader was given for it. Nothing else here is complete then.
    pub lacks_reader: bool,
}

/// Refuses a file by its size, so that a caller need not read it first.
pub fn check_size(name: &str, bytes: u64) -> Result<(), ImportError> {
    if bytes > FILE_BYTES as u64 {
        Err(ImportError::from(FileFault::TooLarge(bytes)).within(name))
    } else {
        Ok(())
    }
}

/// Drops the byte order mark that some editors put at the start of a file.
pub fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The scenario files, and the others. A scenario is opened first, by `Saved::read`, since the others are read against it.
pub async fn scenarios_apart(files: Vec<File>) -> (Vec<File>, Vec<File>) {
    let mut scenarios = Vec::new();
    let mut others = Vec::new();
    for file in files {
        if is_scenario(&file).await { scenarios.push(file) } else { others.push(file) }
    }
    (scenarios, others)
}

async fn is_scenario(file: &File) -> bool {
    let text = without_bom(&file.text);
    if !text.trim_start().starts_with('{') || !contains(text, saved::FORMAT).await {
        return false;
    }
    match json::Pages::new(text, &Outline::of(text, Progress::UNSEEN).await).next_page() {
        Ok(page) => page.and_then(|page| page.text("format")).is_some_and(|format| format == saved::FORMAT),
        Err(_) => true,
    }
}

async fn contains(text: &str, word: &str) -> bool {
    for start in (0..text.len()).step_by(BYTES_AT_ONCE) {
        let end = text.ceil_char_boundary(start + BYTES_AT_ONCE + word.len());
        if text[text.floor_char_boundary(start)..end].contains(word) {
            return true;
        }
        pause().await;
    }
    false
}

/// Reads several files at once. The scenario lends its GSIs' names, to match against labels.
pub async fn open(
    files: Vec<File>,
    scenario: &Scenario,
    progress: Progress<'_>,
) -> Result<Opened, ImportError> {
    open_with(files, scenario, Some(TemplateReader::ALL_FORMATS), progress).await
}

/// The same for the page, which fetches the template reader only once a file needs it.
pub async fn open_with(
    files: Vec<File>,
    scenario: &Scenario,
    reader: Option<TemplateReader>,
    mut progress: Progress<'_>,
) -> Result<Opened, ImportError> {
    let mut opened = Opened::default();
    let mut draft = Draft::default();
    let mut templates = Vec::new();
    let mut bytes_left: usize = files.iter().map(|file| file.text.len()).sum();
    for file in files {
        let (before, size) = (progress, file.text.len());
        let own = progress.take(size, &mut bytes_left);
        check_size(&file.name, file.text.len() as u64)?;
        match read(&file, &mut draft, own).await.map_err(|error| error.within(&file.name))? {
            FileKind::Drafted => {}
            FileKind::Items => opened.items.push(file),
            FileKind::Unknown => opened.unknown.push(file),
            FileKind::Template if reader.is_none() => return Ok(Opened { lacks_reader: true, ..opened }),
            FileKind::Template => {
                // Templates are parsed together, after the other files. So their part of the bar is still to come.
                progress = before;
                bytes_left += size;
                templates.push(file);
            }
        }
    }
    let templates = match reader.filter(|_| !templates.is_empty()) {
        Some(reader) => {
            Some(Templates::read(templates, reader, &scenario.table.region.code, progress).await?)
        }
        None => None,
    };
    opened.draft = draft.interpreted(scenario, templates).await?;
    Ok(opened)
}

enum FileKind {
    Drafted,
    Items,
    Template,
    Unknown,
}

async fn read(file: &File, draft: &mut Draft, progress: Progress<'_>) -> Result<FileKind, ImportError> {
    let text = without_bom(&file.text);
    let head = &text[..text.floor_char_boundary(65_536)];
    if foreign::has_terraform_name(&file.name) || foreign::is_exported_script(head) {
        return Ok(FileKind::Template);
    }
    if let Some(cause) = foreign::by_opening(head.trim_start()) {
        return Err(cause.into());
    }
    let other_kind = |otherwise| match foreign::by_content(head) {
        _ if foreign::is_template(head) => Ok(FileKind::Template),
        Some(cause) => Err(cause.into()),
        None => otherwise,
    };
    let Some(start) = json_start(head) else {
        return match delimited::read(&file.name, text, progress).await {
            Ok(source) => draft.add_source(source).await.map(|()| FileKind::Drafted),
            Err(error) => other_kind(Err(error)),
        };
    };
    let (outlining, reading) = progress.split(0.4);
    let outline = Outline::of(&text[start..], outlining).await;
    let mut pages = json::Pages::new(text, &outline);
    match pages.next_page() {
        Ok(Some(first)) if is_cli_output(&first) => {
            read_outputs(&file.name, first, pages, draft, reading).await.map(|()| FileKind::Drafted)
        }
        Err(error) if first_cli_key(head).is_some() => other_kind(Err(error)),
        _ if items::is_sure(text, &outline, reading).await => Ok(FileKind::Items),
        _ => other_kind(Ok(FileKind::Unknown)),
    }
}

fn is_cli_output(page: &json::Object) -> bool {
    metrics::recognises(page)
        || description::find(page).is_some()
        || scaling::recognises(page)
        || page.object(description::BACKUPS).is_some()
}

/// A file may hold the outputs of several commands, and the pages of one.
async fn read_outputs<'a>(
    name: &str,
    first: json::Object<'a>,
    mut pages: json::Pages<'a>,
    draft: &mut Draft,
    progress: Progress<'a>,
) -> Result<(), ImportError> {
    let mut metrics = None;
    let mut next = Some(first);
    while let Some(page) = next {
        if metrics::recognises(&page) {
            metrics
                .get_or_insert_with(|| metrics::Reader::new(name, pages.file, progress))
                .read(&page)
                .await?;
        } else if let Some(table) = description::find(&page) {
            draft.add_table(description::read(&table)?)?;
        } else if is_cli_output(&page) {
            draft.scaling.read(&page)?;
            draft.recovery = description::recovery(&page)?.or(draft.recovery);
        } else {
            return Err(page.blame(FileFault::OtherOutput));
        }
        pause().await;
        next = pages.next_page()?;
    }
    match metrics {
        Some(metrics) => draft.add_source(metrics.finish()?).await,
        None => Ok(()),
    }
}

/// Where a key that only the AWS CLI's outputs have first appears.
fn first_cli_key(head: &str) -> Option<usize> {
    let keys = [
        "\"MetricDataResults\"",
        "\"Datapoints\"",
        "\"Table\"",
        "\"TableDescription\"",
        "\"ScalableTargets\"",
        "\"ScalingPolicies\"",
        "\"ScheduledActions\"",
        "\"ContinuousBackupsDescription\"",
    ];
    let is_key = |at: usize, key: &str| head[at + key.len()..].trim_start().starts_with(':');
    keys.into_iter().filter_map(|key| head.find(key).filter(|&at| is_key(at, key))).min()
}

/// Where the JSON begins, past any command line pasted above it.
fn json_start(head: &str) -> Option<usize> {
    let start = head.len() - head.trim_start().len();
    if head[start..].starts_with(['{', '[']) {
        return Some(start);
    }
    match first_cli_key(head) {
        Some(key) => head[..key].rfind('{'),
        None => head.find("\n{").map(|at| at + 1),
    }
}
