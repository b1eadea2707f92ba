//! An account as a report or as rows, with what could not be read.

use super::Account;
use crate::calc::account::{Row, Statement};
use crate::export::account::{UnreadRow, rows_csv};
use crate::export::report::{MADE_UP, Report};
use crate::import::account::Unread;
use crate::text::{account, commitment};

impl Account {
    /// It fits on one page.
    pub fn report(&self, statement: &Statement, is_example: bool) -> Report {
        let name = |unread: &Unread| unread.table.as_ref().unwrap_or(&unread.why).clone();
        Report::of_account(statement, &Vec::from_iter(self.unread.iter().map(name)), is_example)
    }

    /// For a reader who does not have the page, where these further lists are.
    pub fn full_report(&self, statement: &Statement, is_example: bool) -> Report {
        let about_commitments = commitment::account_notes(&statement.commitments, &self.terms);
        let mut report = self.report(statement, is_example);
        report.add_list("About the commitments", about_commitments);
        report.add_list("Bills that are not sure", caveats(statement));
        report.add_list("Not read", &self.unread);
        report
    }

    /// What to know beside figures, rows or code, which have no place for it.
    pub fn notes(&self, statement: &Statement, is_example: bool) -> Vec<String> {
        let made_up = is_example.then(|| MADE_UP.to_owned());
        let unread =
            self.unread.iter().map(|unread| format!("The totals lack what could not be read. {unread}"));
        made_up.into_iter().chain(unread).chain(account::risks(statement)).chain(caveats(statement)).collect()
    }

    pub fn csv(&self, statement: &Statement) -> String {
        let row = |Unread { table, region, why }: Unread| UnreadRow {
            table: table.unwrap_or_default(),
            region: region.unwrap_or_default(),
            why,
        };
        rows_csv(statement, &Vec::from_iter(self.unread.iter().cloned().map(row)))
    }
}

fn caveats(statement: &Statement) -> impl Iterator<Item = String> {
    statement.rows.iter().flat_map(|Row { table, .. }| {
        table.caveats.iter().map(|caveat| format!("{} in {}: {caveat}", table.name, table.region.code))
    })
}
