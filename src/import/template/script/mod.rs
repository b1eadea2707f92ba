//! The scripts that the export writes: the one that makes a whole table, and the one that warms Terraform's GSIs.
//!
//! This is no shell. It knows the steps that `export::cli` puts in `main()`, and refuses any other.

mod new_table;
mod step;
mod warming;

use self::step::Step;
use super::fault::{Spot, TemplateFault};
use super::value::Value;
use crate::import::error::ImportError;
pub use new_table::NewTable;
pub use warming::Warming;

const MAIN: &str = "main() {";

pub enum Exported {
    NewTable(NewTable),
    Warming(Warming),
}

#[derive(Debug)]
struct Script {
    /// The two variables that are set above `main()`.
    table: Value,
    region: Value,
    steps: Vec<Step>,
}

pub fn parse(text: &str, start: &Spot) -> Result<Exported, ImportError> {
    let refusal = || ImportError::from(TemplateFault::OtherScript).within(&start.file);
    let mut mains = (1..).zip(text.lines()).filter(|(_, line)| line.trim() == MAIN);
    // An account's script has a function for each table instead.
    mains.next().ok_or_else(refusal)?;
    if let Some((line, _)) = mains.next() {
        return Err(start.on_line(line).error(TemplateFault::Twice("main()".to_owned())));
    }
    let script = Script::read(text, start)?;
    if script.has("create-table") {
        Ok(Exported::NewTable(NewTable(script)))
    } else if script.has("raise_warm") && !script.has("show_scaling") {
        // A change of capacity may raise warm throughput too, but it always shows the auto scaling first.
        Ok(Exported::Warming(Warming(script)))
    } else {
        Err(refusal())
    }
}

impl Script {
    fn read(text: &str, start: &Spot) -> Result<Self, ImportError> {
        let mut script = Self { table: start.null(), region: start.null(), steps: Vec::new() };
        let mut is_in_main = false;
        for step in step::split(text, start) {
            let variable = |word| step.at.deferred(step.value(word));
            match step.words()[..] {
                ["}"] if is_in_main => return Ok(script),
                _ if is_in_main => script.steps.push(step),
                ["main()", "{"] => is_in_main = true,
                [word] => match word.split_once('=') {
                    Some(("table", name)) => script.table = variable(name),
                    Some(("region", code)) => script.region = variable(code),
                    _ => {}
                },
                _ => {}
            }
        }
        let problem = "main() is cut short, or a quote is not closed".to_owned();
        let at = script.steps.last().map_or(start, |last| &last.at);
        Err(at.error(TemplateFault::Syntax { language: "bash", problem }))
    }

    fn has(&self, word: &str) -> bool {
        self.steps.iter().any(|step| step.words().contains(&word))
    }
}
