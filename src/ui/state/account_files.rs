//! An account's files, as the browser holds them.

use std::ops::ControlFlow;

use js_sys::Uint8Array;
use wasm_bindgen_futures::JsFuture;

use crate::import::account::{Entry, TableEntry};
use crate::ui::browser::pace::Pace;
use crate::work::{self, Reminder, SourceFile};

pub type Source = work::Source<web_sys::File>;

impl SourceFile for web_sys::File {
    fn name(&self) -> String {
        Reminder::file_name(&web_sys::File::name(self))
    }

    fn size(&self) -> u64 {
        web_sys::Blob::size(self) as u64
    }

    async fn bytes(&self, from: u64, length: u64) -> Result<Vec<u8>, String> {
        let unread = |_| {
            format!(
                "{}: the browser could not read it. If it has been moved or changed, open it again.",
                SourceFile::name(self)
            )
        };
        let piece = self.slice_with_f64_and_f64(from as f64, (from + length) as f64).map_err(unread)?;
        Ok(Uint8Array::new(&JsFuture::from(piece.array_buffer()).await.map_err(unread)?).to_vec())
    }
}

/// What some files that were opened hold, as far as an account goes.
pub enum Holding {
    NoAccount,
    /// An account's file with one table, and nothing that could not be read.
    OneTable(Box<TableEntry>),
    Account,
}

pub async fn holding(files: Vec<web_sys::File>) -> Holding {
    let mut accounts = 0;
    for file in &files {
        accounts += usize::from(file.is_account_file().await);
    }
    match (accounts, files.len()) {
        (0, _) => Holding::NoAccount,
        (1, 1) => only_table(Source::Files(files))
            .await
            .map_or(Holding::Account, |table| Holding::OneTable(table.into())),
        _ => Holding::Account,
    }
}

async fn only_table(source: Source) -> Option<TableEntry> {
    let mut named = Vec::new();
    let visit = async |entry: Entry| {
        if matches!(entry, Entry::Table(_) | Entry::Unread(_)) {
            named.push(entry);
        }
        if named.len() > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    source.read(&Pace::default(), visit).await.ok()?;
    let Ok([Entry::Table(table)]) = <[Entry; 1]>::try_from(named) else { return None };
    Some(table)
}
