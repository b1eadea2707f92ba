//! The report on an account. Its length does not grow with the number of tables.

use super::{Amount, Block, Report, Section, TITLE, Table, plain, prices};
use crate::calc::account::{Action, Finding, Row, Statement};
use crate::calc::{AgainstToday, Commitments, Money};
use crate::text::account::{self, MONTHS_A_YEAR};
use crate::text::commitment;
use crate::text::number::{counted, round_money};

pub const MADE_UP: &str = "This account is made up. It is only an example.";
/// The actions of so many rows are listed, and the rest share a line.
const LISTED_ROWS: usize = 8;

impl Report {
    /// `unread` has a name for each table or part of a file that the totals leave out.
    pub fn of_account(statement: &Statement, unread: &[String], is_example: bool) -> Self {
        let example = is_example.then(|| Block::Warning(MADE_UP.to_owned()));
        let names = account::some_of(unread.iter().map(String::as_str));
        let lacking = (!unread.is_empty())
            .then(|| Block::Warning(format!("These totals leave out what could not be read: {names}.")));
        let summary = (example.into_iter().chain([amounts(statement)]).chain(lacking))
            .chain([Block::Paragraph(account::overview(statement))]);
        Self {
            title: TITLE,
            scope: account::scope(statement).to_string(),
            sections: vec![
                Section::new(account::headline(statement), summary),
                Section::new("Actions, in order", actions(statement)),
                Section::new("Commitments", commitments(&statement.commitments)),
                Section::new("Risks", [Block::List(account::risks(statement))]),
            ],
            prices: prices(&statement.regions()),
        }
    }
}

fn amounts(statement: &Statement) -> Block {
    let mut amounts = vec![
        Amount::monthly("Today", statement.today),
        Amount::monthly("Proposed", statement.after),
        Amount::yearly(statement.saving()),
    ];
    if statement.commitments != Commitments::default() {
        amounts.push(Amount::monthly("With commitments", statement.committed()));
    }
    Block::Amounts(amounts)
}

fn is_proposed(action: &&Action) -> bool {
    action.status.is_proposed()
}

fn in_a_year(saving: Money) -> String {
    match AgainstToday::of(saving) {
        AgainstToday::Same => "nothing".to_owned(),
        _ => account::saving(saving * MONTHS_A_YEAR),
    }
}

fn actions(statement: &Statement) -> Vec<Block> {
    let proposed =
        Vec::from_iter(statement.rows.iter().filter(|row| row.actions.iter().any(|each| is_proposed(&each))));
    // Throttled tables come first, but must leave some lines for the largest savings.
    let throttled = proposed.partition_point(|row| row.table.throttled_minutes() > 0);
    let others = (proposed.len() - throttled).min(LISTED_ROWS - throttled.min(LISTED_ROWS / 2));
    let throttled_listed = throttled.min(LISTED_ROWS - others);
    let first = [&proposed[..throttled_listed], &proposed[throttled..throttled + others]].concat();
    let rest = [&proposed[throttled_listed..throttled], &proposed[throttled + others..]].concat();
    let mut rows: Vec<Vec<String>> = first.iter().map(|row| cells(row)).collect();
    rows.extend((!rest.is_empty()).then(|| cells_of_the_rest(&rest)));
    let lost = statement.cover_lost();
    if AgainstToday::of(lost) != AgainstToday::Same {
        let words = "The change in what the free tier and your reservations cover";
        rows.push(vec!["All tables".to_owned(), String::new(), words.to_owned(), in_a_year(lost * -1.0)]);
    }
    let list = match proposed.is_empty() {
        true => Block::Paragraph("No change is proposed.".to_owned()),
        false => Block::Table(Table {
            head: &["Table", "Region", "What to do", "Saves a year"],
            word_columns: 3,
            rows,
        }),
    };
    [list].into_iter().chain(left_out(statement)).collect()
}

fn cells(row: &Row) -> Vec<String> {
    let sentence = |action: &Action| {
        let evidence = account::evidence(&action.finding).map(|words| words + ". ").unwrap_or_default();
        format!("{evidence}{}.", account::action(&action.finding))
    };
    let sentences = Vec::from_iter(row.actions.iter().filter(is_proposed).map(sentence));
    vec![row.table.name.clone(), row.table.region.code.clone(), sentences.join(" "), in_a_year(row.saving())]
}

fn cells_of_the_rest(rest: &[&Row]) -> Vec<String> {
    let actions = || rest.iter().flat_map(|row| &row.actions).filter(is_proposed);
    let throttled =
        match actions().filter(|action| matches!(action.finding, Finding::Throttling { .. })).count() {
            0 => String::new(),
            count => format!(", including {} with throttling", counted(count as f64, "table")),
        };
    vec![
        "The rest".to_owned(),
        String::new(),
        format!("{}{throttled}. The CSV lists them all.", counted(actions().count() as f64, "more action")),
        in_a_year(rest.iter().map(|row| row.saving()).sum()),
    ]
}

fn left_out(statement: &Statement) -> Option<Block> {
    let all = statement.rows.iter().flat_map(|row| &row.actions);
    let count = all.filter(|action| !is_proposed(action)).count();
    let words =
        format!("This report leaves out {}, which the CSV lists.", counted(count as f64, "other action"));
    (count > 0).then_some(Block::Paragraph(words))
}

fn commitments(commitments: &Commitments) -> Vec<Block> {
    let headline = commitment::account_headline(commitments);
    let rows = Vec::from_iter(commitment::account_rows(commitments).iter().map(|cells| plain(cells)));
    if rows.is_empty() {
        return vec![Block::Paragraph(format!("{headline}."))];
    }
    let rates = commitments
        .savings_plan
        .map_or("", |_| " Check the Savings Plan's rates with AWS before you buy it.");
    let words = format!(
        "{headline}, on top of the changes. That is {} a year. Make the changes first, because a commitment cannot be cancelled.{rates}",
        round_money(commitments.saving() * MONTHS_A_YEAR)
    );
    vec![
        Block::Paragraph(words),
        Block::Table(Table { head: &commitment::ACCOUNT_HEAD, word_columns: 2, rows }),
    ]
}
