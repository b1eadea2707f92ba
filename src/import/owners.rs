//! Whose traffic a column is: which table's, and the table's own or a GSI's.

use super::draft::Draft;
use super::label::{self, Meaning, Unused, is_same_name};
use super::source::{ColumnPlace, Source};
use crate::calc::is_valid_name;

/// What the user can say of a column.
#[derive(Clone, Debug, PartialEq)]
pub enum Owner {
    /// The table, or the GSI of this name. Disputed columns with one owner are added up.
    Is(Option<String>),
    /// It stays as it is, and the columns that dispute it are left out.
    Alone,
    /// The other files are of the same traffic, and this column is right where they overlap.
    Prevails,
    LeftOut,
}

/// The doubts about whose traffic a column is, and what the user has said to them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ownership {
    /// Another column claims the same reads or writes, and the two cannot be one series.
    pub has_rival: bool,
    /// Its label has a name that could be another table's or a GSI's.
    pub has_doubtful_name: bool,
    pub ruling: Option<Ruling>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ruling {
    /// The user said whose it is while it had no rival.
    Undisputed,
    /// The user settled a dispute by saying whose it is.
    Settled,
    /// The user said that it is right wherever it overlaps the files that were open then.
    Prevails { files: usize },
}

impl Ownership {
    pub fn was_disputed(self) -> bool {
        self.has_rival || self.ruling.is_some_and(|ruling| ruling != Ruling::Undisputed)
    }

    pub fn was_in_doubt(self) -> bool {
        self.was_disputed() || self.has_doubtful_name
    }

    pub fn needs_answer(self) -> bool {
        self.has_rival && self.ruling != Some(Ruling::Settled)
            || self.has_doubtful_name && self.ruling.is_none()
    }

    /// How many files it prevails over, from the first.
    pub fn prevails_over(self) -> usize {
        if let Some(Ruling::Prevails { files }) = self.ruling { files } else { 0 }
    }
}

/// Reads names that only a file's other labels show to be names.
pub fn from_neighbours(source: &mut Source) {
    let labels: Vec<Vec<String>> = source
        .columns()
        .map(|column| label::terms(&column.label).take(8).map(str::to_owned).collect())
        .collect();
    let parts: Vec<String> = source.columns().map(|column| column.meaning.other_terms.clone()).collect();
    // AWS's own evaluator writes `orders` for a table and `orders:by-day` for its GSI.
    let joins_names = parts.iter().filter_map(|part| part.split_once(':')).any(|(table, index)| {
        is_valid_name(index) && is_valid_name(table) && parts.iter().any(|part| part == table)
    });
    for (column, terms) in source.columns_mut().zip(&labels) {
        let meaning = &mut column.meaning;
        if meaning.table.is_some() || meaning.index.is_some() {
            continue;
        }
        if joins_names {
            let (table, index) = meaning.other_terms.split_once(':').unwrap_or((&meaning.other_terms, ""));
            meaning.table = is_valid_name(table).then(|| table.to_owned());
            meaning.index = is_valid_name(index).then(|| index.to_owned());
        } else if meaning.is_aws_metric {
            meaning.index = extra_name(terms, &labels);
        }
    }
}

/// Marks the columns whose labels hint at an owner other than this table, without saying which.
pub fn mark_doubtful_names(source: &mut Source, table: &str) {
    let is_unowned = |meaning: &Meaning| {
        meaning.unused.is_none() && meaning.is_traffic() && meaning.index.is_none() && meaning.table.is_none()
    };
    let names: Vec<Vec<&str>> =
        source.columns().filter(|column| is_unowned(&column.meaning)).map(label::names).collect();
    // With no table to compare it with, a name that every column shares is that table's.
    let names_matter = !table.is_empty() || names.iter().any(|own| *own != names[0]);
    for column in source.columns_mut().filter(|column| column.ownership.ruling.is_none()) {
        let has_other_name =
            names_matter && label::names(column).iter().any(|name| !is_same_name(name, table));
        column.ownership.has_doubtful_name =
            is_unowned(&column.meaning) && (has_other_name || label::says_index(&column.meaning));
    }
}

/// CloudWatch's own label for a GSI's metric is the table's label and the GSI's name.
fn extra_name(terms: &[String], labels: &[Vec<String>]) -> Option<String> {
    let is_name = |term: &&String| {
        is_valid_name(term)
            && !label::SOURCES.contains(&term.as_str())
            && !label::STATISTICS.contains(&term.as_str())
    };
    let is_extra =
        |name: &&String| labels.iter().any(|other| other.iter().eq(terms.iter().filter(|term| term != name)));
    terms.iter().filter(is_name).find(is_extra).cloned()
}

/// Each name once, in alphabetical order. Many rows repeat a few names, so only the new ones are inserted.
fn distinct<'a>(names: &mut dyn Iterator<Item = &'a String>) -> Vec<&'a String> {
    let mut distinct = Vec::new();
    for name in names {
        if let Err(at) = distinct.binary_search(&name) {
            distinct.insert(at, name);
        }
    }
    distinct
}

impl Draft {
    /// Among several described tables, a column of a GSI that only one of them has is that table's.
    pub(super) fn find_tables_by_index(&mut self) {
        if self.descriptions.len() < 2 {
            return;
        }
        for column in self.sources.iter_mut().flat_map(Source::columns_mut) {
            let Meaning { table: table @ None, index: Some(name), .. } = &mut column.meaning else {
                continue;
            };
            let mut owners =
                self.descriptions.iter().filter(|one| one.indexes.iter().any(|index| index.name == *name));
            if let (Some(owner), None) = (owners.next(), owners.next()) {
                *table = Some(owner.name.clone());
            }
        }
    }

    /// Lists the tables that the new files name, and chooses the one that they agree on, if there is one.
    pub(super) fn choose_table(&mut self) {
        let by_kind = [
            distinct(&mut self.descriptions.iter().map(|one| &one.name).filter(|name| !name.is_empty())),
            distinct(&mut self.scaling.tables()),
            distinct(&mut self.new_columns().filter_map(|column| column.meaning.table.as_ref())),
        ];
        let is_in = |name: &str, names: &[&String]| names.iter().any(|other| is_same_name(other, name));
        let mut tables: Vec<&String> = Vec::new();
        for name in by_kind.iter().flatten() {
            if !is_in(name, &tables) {
                tables.push(name);
            }
        }
        let is_agreed = |name: &&&String| by_kind.iter().all(|names| names.is_empty() || is_in(name, names));
        let agreed: Vec<&String> = tables.iter().filter(is_agreed).copied().collect();
        let is_only_one = agreed.len() == 1;
        let chosen = agreed.into_iter().find(|name| is_only_one || is_same_name(name, &self.home)).cloned();
        self.tables = tables.into_iter().cloned().collect();
        self.table = chosen.or_else(|| self.template_rules_out_home().then(String::new));
    }

    /// Names in a disputed column's label that could be a GSI's, or else one that is free.
    pub(super) fn possible_indexes(&self, place: ColumnPlace) -> Vec<String> {
        let terms = self.column(place).meaning.other_terms.split([' ', ':', '=']);
        let mut names: Vec<String> =
            terms.filter(|term| is_valid_name(term)).take(3).map(str::to_owned).collect();
        if names.is_empty() {
            names.push(format!("gsi-{}-{}", place.file + 1, place.column + 1));
        }
        names
    }

    /// One answer for a disputed column serves the other metrics that go with it.
    pub(super) fn set_owner(&mut self, place: ColumnPlace, owner: Owner) {
        let ownership = self.column(place).ownership;
        let own = if ownership.was_in_doubt() { self.companions(place) } else { vec![place] };
        let ruling = match owner {
            Owner::Prevails => Ruling::Prevails { files: self.sources.len() },
            _ if ownership.was_disputed() => Ruling::Settled,
            _ => Ruling::Undisputed,
        };
        if let Owner::Is(Some(name)) = &owner {
            self.add_index(name);
        }
        if owner == Owner::Alone {
            let is_rival = |other: &ColumnPlace| {
                let column = self.column(*other);
                let is_same_series =
                    |&one: &ColumnPlace| self.column(one).meaning.series() == column.meaning.series();
                let is_in_dispute = column.ownership.was_disputed() || !column.meaning.is_traffic();
                is_in_dispute && !own.contains(other) && own.iter().any(is_same_series)
            };
            for rival in self.places().filter(is_rival).collect::<Vec<_>>() {
                self.column_mut(rival).meaning.unused = Some(Unused::ByChoice);
            }
        }
        for place in own {
            let column = self.column_mut(place);
            column.ownership.ruling = Some(ruling);
            column.meaning.unused = (owner == Owner::LeftOut).then_some(Unused::ByChoice);
            if let Owner::Is(index) = &owner {
                column.meaning.index.clone_from(index);
            }
        }
    }

    /// The columns of its file that have the same name in their labels, if each is a series of its own.
    fn companions(&self, place: ColumnPlace) -> Vec<ColumnPlace> {
        let own = &self.column(place).meaning;
        let goes_with = |other: &ColumnPlace| {
            let column = self.column(*other);
            let meaning = &column.meaning;
            let is_usable = meaning.unused.is_none() || column.ownership.ruling.is_some();
            is_usable
                && (&meaning.other_terms, &meaning.table, &meaning.index)
                    == (&own.other_terms, &own.table, &own.index)
        };
        let all: Vec<ColumnPlace> =
            self.places().filter(|other| other.file == place.file).filter(goes_with).collect();
        let series = |place: &ColumnPlace| self.column(*place).meaning.series();
        let is_unique =
            |one: &ColumnPlace| all.iter().filter(|other| series(other) == series(one)).count() == 1;
        if all.contains(&place) && all.iter().all(is_unique) { all } else { vec![place] }
    }
}
