//! The report on the size of some items.

use super::{Block, Report, Section, Table, plain};
use crate::calc::{Direction, Fit, ItemReport};
use crate::text::{Prose, item};

impl Report {
    /// `read_as` says how the text was read, and `warnings` what may have been misread.
    pub fn of_items(items: &ItemReport, read_as: String, warnings: Vec<String>) -> Self {
        let consequence = match items.fit {
            Fit::Over { .. } => Block::Warning(item::consequence(items)),
            Fit::Within { .. } => Block::Paragraph(item::consequence(items)),
        };
        let answer = [consequence, Block::List(plain(&item::distances(items)))];
        let attributes = [
            table(item::PARTS_HEAD, 1, item::parts(items)),
            Block::Paragraph(item::names(items).to_string()),
        ];
        let units = [
            table(item::REQUESTS_HEAD, 2, item::requests(items)),
            Block::Paragraph(item::BEYOND_ONE_ITEM.to_owned()),
        ];
        let mut sections = vec![
            Section::new(item::headline(items), warnings.into_iter().map(Block::Warning).chain(answer)),
            Section::new(item::attributes_title(items), attributes),
            Section::new("Units for one item", units),
        ];
        sections.extend((items.count > 1).then(|| spread(items)));
        Self { title: "DynamoDB item size", scope: read_as, sections, prices: String::new() }
    }
}

fn spread(items: &ItemReport) -> Section {
    let bands = |direction: Direction| {
        let rows = items.rounding[direction].bands.iter().map(item::band);
        Block::Table(Table {
            head: direction.pick(&["By the cost of a read", "Items"], &["By the cost of a write", "Items"]),
            word_columns: 1,
            rows: rows.map(|(label, figures)| vec![label, figures]).collect(),
        })
    };
    let range = Block::Paragraph(item::spread(items).to_string());
    Section::new(item::spread_title(items), [range, bands(Direction::Write), bands(Direction::Read)])
}

fn table(head: &'static [&'static str], word_columns: usize, rows: Vec<Vec<Prose>>) -> Block {
    Block::Table(Table { head, word_columns, rows: rows.iter().map(|cells| plain(cells)).collect() })
}
