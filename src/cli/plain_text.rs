//! A report as plain text, wrapped to fit a terminal.

use std::io::{IsTerminal, stdout};

use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use super::terminal::printable;
use crate::export::report::{Block, Report, Table};

/// Longer lines are hard to read. A file or a pipe always gets this width.
const WIDEST: usize = 100;
const GAP: &str = "  ";

pub fn of(report: &Report) -> String {
    let width = if stdout().is_terminal() { textwrap::termwidth().min(WIDEST) } else { WIDEST };
    let mut paragraphs = vec![[vec![report.title.to_owned()], wrapped("", &report.scope, width)].concat()];
    for section in &report.sections {
        let mut heading = wrapped("", &section.heading, width);
        heading.push("=".repeat(widest(&heading)));
        paragraphs.push(heading);
        paragraphs.extend(section.blocks.iter().map(|each| block(each, width)));
    }
    paragraphs.extend((!report.prices.is_empty()).then(|| wrapped("", &report.prices, width)));
    Vec::from_iter(paragraphs.iter().map(|lines| lines.join("\n"))).join("\n\n") + "\n"
}

fn block(block: &Block, width: usize) -> Vec<String> {
    match block {
        Block::Paragraph(words) => wrapped("", words, width),
        Block::Warning(words) => wrapped("Warning: ", words, width),
        Block::List(items) => items.iter().flat_map(|item| wrapped("- ", item, width)).collect(),
        Block::Steps(steps) => {
            steps.iter().zip(1..).flat_map(|(step, at)| wrapped(&format!("{at}. "), step, width)).collect()
        }
        Block::Amounts(amounts) => {
            let rows =
                Vec::from_iter(amounts.iter().map(|each| vec![each.label.clone(), each.dollars.clone()]));
            let widths = column_widths(&rows, width);
            rows.iter().flat_map(|cells| row(cells, &widths, 1)).collect()
        }
        Block::Table(Table { head, word_columns, rows }) => {
            let mut rows = rows.clone();
            rows.insert(0, head.iter().map(|&words| words.to_owned()).collect());
            let widths = column_widths(&rows, width);
            rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
            rows.iter().flat_map(|cells| row(cells, &widths, *word_columns)).collect()
        }
    }
}

/// The lines after the first are indented as far as the marker. A name is never split, so that it can be copied.
fn wrapped(marker: &str, words: &str, width: usize) -> Vec<String> {
    let indent = " ".repeat(marker.len());
    let options = Options::new(width)
        .initial_indent(marker)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    let one_line = printable(&words.replace(['\n', '\t'], " "));
    textwrap::wrap(&one_line, options).into_iter().map(String::from).collect()
}

fn widest(lines: &[String]) -> usize {
    lines.iter().map(|line| display_width(line)).max().unwrap_or(0)
}

/// The widest column gives way first, but none goes under its longest word.
fn column_widths(rows: &[Vec<String>], width: usize) -> Vec<usize> {
    let columns = 0..rows.first().map_or(0, Vec::len);
    let when_wrapped_at = |width: usize| {
        let of_column = |at: usize| rows.iter().map(|cells| widest(&wrapped("", &cells[at], width))).max();
        Vec::from_iter(columns.clone().filter_map(of_column))
    };
    let least = when_wrapped_at(1);
    let mut widths = when_wrapped_at(width);
    while widths.iter().map(|width| width + GAP.len()).sum::<usize>() > width + GAP.len()
        && let Some(at) = columns.clone().filter(|&at| widths[at] > least[at]).max_by_key(|&at| widths[at])
    {
        widths[at] -= 1;
    }
    widths
}

/// Words are set to the left, and figures to the right.
fn row(cells: &[String], widths: &[usize], word_columns: usize) -> Vec<String> {
    let cells = Vec::from_iter(cells.iter().zip(widths).map(|(cell, &width)| wrapped("", cell, width)));
    let line = |number: usize| {
        let padded = |(at, lines): (usize, &Vec<String>)| {
            let words = lines.get(number).map_or("", String::as_str);
            let padding = " ".repeat(widths[at].saturating_sub(display_width(words)));
            if at < word_columns { words.to_owned() + &padding } else { padding + words }
        };
        Vec::from_iter(cells.iter().enumerate().map(padded)).join(GAP).trim_end().to_owned()
    };
    (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}
