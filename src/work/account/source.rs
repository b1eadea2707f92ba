//! An account's files, which stay where they are and are read again whenever a table's minutes are wanted.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use crate::import::account::{self, Entry, Stream};
use crate::import::{self, File};

/// Small enough to copy in a millisecond.
const PIECE_BYTES: u64 = 1_000_000;
/// Enough to tell an account file by.
const HEAD_BYTES: u64 = 4096;

/// A file that a browser or a disk holds.
#[expect(async_fn_in_trait, reason = "a reading stays on the thread that started it")]
pub trait SourceFile {
    /// Without its folder, and without an account's id.
    fn name(&self) -> String;
    fn size(&self) -> u64;
    /// Fewer than `length` at the end of the file.
    async fn bytes(&self, from: u64, length: u64) -> Result<Vec<u8>, String>;

    async fn is_account_file(&self) -> bool {
        self.bytes(0, HEAD_BYTES).await.is_ok_and(|head| account::recognises(&head))
    }
}

/// Runs work that only pauses. The page answers its user between the slices.
#[expect(async_fn_in_trait, reason = "a reading stays on the thread that started it")]
pub trait Pacing {
    async fn run<T>(&self, work: impl Future<Output = T>) -> T;
}

#[derive(Clone)]
pub enum Source<F> {
    Example,
    Files(Vec<F>),
}

impl<F: SourceFile> Source<F> {
    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Example => Vec::new(),
            Self::Files(files) => files.iter().map(F::name).collect(),
        }
    }

    /// Gives `visit` each entry in turn, until it has had enough.
    pub async fn read(
        &self,
        pace: &impl Pacing,
        mut visit: impl AsyncFnMut(Entry) -> ControlFlow<()>,
    ) -> Result<(), String> {
        // Accounts often have tables of the same name, and a file does not say whose it is.
        let mut in_files = BTreeMap::new();
        let mut visit = async |file: usize, entry: Entry| {
            if let Entry::Table(table) = &entry
                && *in_files.entry((&table.region.code, table.name.clone())).or_insert(file) != file
            {
                return Err(format!(
                    "The table {} in {} is in more than one of these files. Open one account at a time, and only its latest file.",
                    table.name, table.region.code
                ));
            }
            Ok(visit(entry).await)
        };
        let mut entries = Vec::new();
        match self {
            Self::Example => entries = account::example(),
            Self::Files(files) => {
                let mut outputs = Vec::new();
                for (file, number) in files.iter().zip(1..) {
                    if !file.is_account_file().await {
                        outputs.push(text_of(file, pace).await?);
                    } else if stream(file, pace, async |entry| visit(number, entry).await).await?.is_break() {
                        return Ok(());
                    }
                }
                if !outputs.is_empty() {
                    entries =
                        pace.run(account::from_outputs(outputs)).await.map_err(|error| error.to_string())?;
                }
            }
        }
        for entry in entries {
            if visit(0, entry).await?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

async fn text_of(file: &impl SourceFile, pace: &impl Pacing) -> Result<File, String> {
    import::check_size(&file.name(), file.size()).map_err(|error| error.to_string())?;
    let bytes = file.bytes(0, file.size()).await?;
    Ok(File { name: file.name(), text: pace.run(import::decode(&bytes)).await })
}

async fn stream(
    file: &impl SourceFile,
    pace: &impl Pacing,
    mut visit: impl AsyncFnMut(Entry) -> Result<ControlFlow<()>, String>,
) -> Result<ControlFlow<()>, String> {
    let mut stream = Stream::new(&file.name());
    let mut read = 0;
    while read < file.size() {
        stream.feed(file.bytes(read, PIECE_BYTES).await?);
        read += PIECE_BYTES;
        if read >= file.size() {
            stream.end();
        }
        while let Some(entry) = pace.run(stream.next()).await.map_err(|error| error.to_string())? {
            if visit(entry).await?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
    }
    Ok(ControlFlow::Continue(()))
}
