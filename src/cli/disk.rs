//! The files that the arguments name.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::terminal::Failure;
use crate::calc::finish;
use crate::calc::limits::FILE_BYTES;
use crate::import::{self, File};
use crate::work::{Pacing, Reminder, SourceFile};

const STANDARD_INPUT: &str = "-";

pub struct DiskFile {
    path: PathBuf,
    content: Content,
}

enum Content {
    /// It is opened for each read, since an account may have more files than a process may keep open.
    OnDisk { size: u64 },
    /// A pipe can be read only once, so it is kept.
    Piped(Vec<u8>),
}

impl DiskFile {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == STANDARD_INPUT {
            return Self::piped(Path::new("Standard input"), io::stdin());
        }
        let named = |error: io::Error| format!("{}: {error}", path.display());
        match fs::metadata(path).map_err(named)? {
            found if found.is_dir() => {
                Err(format!("{}: This is a folder. Name the files in it.", path.display()).into())
            }
            found if found.is_file() => {
                Ok(Self { path: path.to_owned(), content: Content::OnDisk { size: found.len() } })
            }
            _ => Self::piped(path, fs::File::open(path).map_err(named)?),
        }
    }

    fn piped(path: &Path, pipe: impl Read) -> Result<Self, Failure> {
        let mut bytes = Vec::new();
        let read = pipe.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
        if read.map_err(|error| format!("{}: {error}", path.display()))? > FILE_BYTES {
            let most = FILE_BYTES >> 20;
            return Err(format!("{}: A pipe can hold {most} MB at most. Give a file.", path.display()).into());
        }
        Ok(Self { path: path.to_owned(), content: Content::Piped(bytes) })
    }

    /// The whole file, named as it was typed.
    pub fn text(&self) -> Result<File, Failure> {
        let name = self.path.display().to_string();
        import::check_size(&name, self.size())?;
        let bytes = finish(self.bytes(0, self.size()))?;
        Ok(File { name, text: finish(import::decode(&bytes)) })
    }

    fn read(&self, from: u64, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match &self.content {
            Content::Piped(all) => {
                all.get(from as usize..).unwrap_or_default().take(length).read_to_end(&mut bytes)?
            }
            Content::OnDisk { .. } => {
                let mut file = fs::File::open(&self.path)?;
                file.seek(SeekFrom::Start(from))?;
                file.take(length).read_to_end(&mut bytes)?
            }
        };
        Ok(bytes)
    }
}

impl SourceFile for DiskFile {
    fn name(&self) -> String {
        Reminder::file_name(&self.path.file_name().unwrap_or_default().to_string_lossy())
    }

    fn size(&self) -> u64 {
        match &self.content {
            Content::OnDisk { size } => *size,
            Content::Piped(bytes) => bytes.len() as u64,
        }
    }

    async fn bytes(&self, from: u64, length: u64) -> Result<Vec<u8>, String> {
        self.read(from, length).map_err(|error| format!("{}: {error}", self.path.display()))
    }
}

/// A command has nobody to answer between the slices of its work.
pub struct AtOnce;

impl Pacing for AtOnce {
    async fn run<T>(&self, work: impl Future<Output = T>) -> T {
        finish(work)
    }
}
