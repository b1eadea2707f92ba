//! The `dynamodb-capacity` command. It reads arguments and files, and prints what the rooms below it give.

mod account;
mod analysis;
mod answers;
mod disk;
mod export;
mod inputs;
mod item_size;
mod json;
mod names;
mod plain_text;
mod plan;
mod terminal;
mod terms;
mod threads;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::terminal::{Failure, Output};

/// Finds the cheapest way to run a DynamoDB table without throttling.
#[derive(Parser)]
#[command(name = "dynamodb-capacity", version, args_override_self = true, max_term_width = 110)]
#[command(after_help = "Exit status: 0 done, 1 an error, 2 wrong arguments, 3 over the budget.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Advise on one table, from a link or from its files
    Plan(plan::Arguments),
    /// Rank every table of an account by what to do
    Account(account::Arguments),
    /// Write a table's advice as a script or a template
    Export(export::Arguments),
    /// Measure items, in bytes and in capacity units
    ItemSize(item_size::Arguments),
}

pub fn run() -> ExitCode {
    let status = match Arguments::try_parse() {
        Ok(arguments) => arguments.command.run().map_or_else(Failure::print, Output::print),
        Err(usage) => terminal::print_usage(&usage),
    };
    ExitCode::from(status as u8)
}

impl Command {
    fn run(self) -> Result<Output, Failure> {
        match self {
            Self::Plan(arguments) => arguments.run(),
            Self::Account(arguments) => arguments.run(),
            Self::Export(arguments) => arguments.run(),
            Self::ItemSize(arguments) => arguments.run(),
        }
    }
}
