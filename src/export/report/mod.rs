//! A report for a manager, on an account, one table or some items, and one table's results as CSV.

mod account;
mod budget;
mod items;
mod markdown;
mod review;
mod sheets;
mod table;

pub use account::MADE_UP;
pub use budget::BudgetCheck;
pub use review::{Review, Reviewed};
pub(super) use sheets::tidy;
pub use sheets::{comparison_csv, timeline_csv};

use crate::calc::{AgainstToday, Money, Region};
use crate::text::Prose;
use crate::text::account::MONTHS_A_YEAR;
use crate::text::number::round_money;

/// Its words are plain text. The page prints them, and `markdown` escapes them.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub title: &'static str,
    /// What it is about, and the dates observed.
    pub scope: String,
    /// The conclusion and its figures come first.
    pub sections: Vec<Section>,
    /// Where its prices come from. It is empty if there are none.
    pub prices: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub heading: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(String),
    /// Without this, the figures would mislead.
    Warning(String),
    Amounts(Vec<Amount>),
    List(Vec<String>),
    /// A list in the order in which to act.
    Steps(Vec<String>),
    Table(Table),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    pub label: String,
    pub dollars: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub head: &'static [&'static str],
    /// So many columns hold words. Those after them hold figures.
    pub word_columns: usize,
    pub rows: Vec<Vec<String>>,
}

const TITLE: &str = "DynamoDB capacity report";

impl Report {
    /// An empty list adds nothing.
    pub fn add_list(&mut self, heading: &str, items: impl IntoIterator<Item = impl ToString>) {
        let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
        self.sections.extend((!items.is_empty()).then(|| Section::new(heading, [Block::List(items)])));
    }
}

impl Section {
    fn new(heading: impl ToString, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { heading: heading.to_string(), blocks: blocks.into_iter().collect() }
    }
}

impl Amount {
    fn monthly(label: &str, bill: Money) -> Self {
        Self { label: format!("{label}, a month"), dollars: round_money(bill) }
    }

    /// `saving` is a month's.
    fn yearly(saving: Money) -> Self {
        let (label, amount) = match AgainstToday::of(saving) {
            AgainstToday::Saves(saved) => ("Saving in a year", saved),
            AgainstToday::CostsMore(more) => ("Extra cost in a year", more),
            _ => ("Saving in a year", Money(0.0)),
        };
        Self { label: label.to_owned(), dollars: round_money(amount * MONTHS_A_YEAR) }
    }
}

fn plain(words: &[Prose]) -> Vec<String> {
    words.iter().map(Prose::to_string).collect()
}

fn prices(regions: &[&Region]) -> String {
    let oldest = regions.iter().map(|region| &region.published).min();
    let published = oldest.map(|day| format!(", as published on {day}")).unwrap_or_default();
    format!("These are estimates in US dollars, from AWS's list prices{published}.")
}
