//! An account's tables, read in turn and planned on several threads.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::Mutex;

use super::disk::{AtOnce, DiskFile};
use super::terminal::progress_bar;
use super::threads;
use crate::calc::{finish, plan};
use crate::export::account::Code;
use crate::import::account::{Entry, TableEntry};
use crate::work::{Account, Census, Source, summarise};

pub struct Analysis {
    source: Source<DiskFile>,
    census: Census,
    threads: NonZero<usize>,
}

impl Analysis {
    pub fn of(source: Source<DiskFile>, threads: NonZero<usize>) -> Result<Self, String> {
        let census = finish(Census::of(&source, &AtOnce, &|| true))?;
        Ok(Self { source, census, threads })
    }

    pub fn account(&self) -> Result<Account, String> {
        let bar = progress_bar("Analysing", self.census.total());
        let read = |send: &mut dyn FnMut(Entry)| {
            finish(self.source.read(&AtOnce, async |entry| {
                send(entry);
                ControlFlow::Continue(())
            }))
        };
        let analyse = |entry: Entry| {
            let tables = u64::from(matches!(entry, Entry::Table(_)));
            let summary = finish(summarise(entry));
            bar.inc(tables);
            summary
        };
        let mut account = Account::default();
        threads::map(self.threads, read, analyse)?.into_iter().for_each(|summary| account.add(summary));
        Ok(account)
    }

    /// An account keeps no minutes, so each table that the code changes is planned again.
    pub fn complete(self, code: Code) -> Result<Code, String> {
        let wanted = code.wanted();
        let bar = progress_bar("Writing the code", wanted.len());
        let read = |send: &mut dyn FnMut(TableEntry)| {
            finish(self.census.revisit(&self.source, &wanted, &AtOnce, &|| true, async |table| send(table)))
        };
        // Each plan fills a place of its own in the code, so their order does not matter.
        let code = Mutex::new(code);
        let add = |table: TableEntry| {
            if let Ok(applied) = finish(table.open()) {
                let plan = plan(&applied.scenario);
                code.lock().expect("no thread panicked").add(&plan);
            }
            bar.inc(1);
        };
        threads::map(self.threads, read, add)?;
        Ok(code.into_inner().expect("no thread panicked"))
    }
}
