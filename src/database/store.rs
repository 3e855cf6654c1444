use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// The bytes of one file of a database.
pub enum Store {
    Memory(Cow<'static, [u8]>),
    /// Held open, so that a `generate` which replaces the file doesn't disturb a reader.
    Disk {
        file: Mutex<File>,
        bytes: u64,
    },
}

impl Store {
    pub fn open(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let file = File::open(path)?;
        Ok(Self::Disk { bytes: file.metadata()?.len(), file: Mutex::new(file) })
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::Disk { bytes, .. } => *bytes,
        }
    }

    /// Up to `length` bytes from `offset`: fewer only where the file ends.
    pub fn read(&self, offset: u64, length: u64) -> io::Result<Cow<'_, [u8]>> {
        let start = offset.min(self.len());
        let length = length.min(self.len() - start);
        match self {
            Self::Memory(bytes) => Ok(Cow::Borrowed(&bytes[start as usize..][..length as usize])),
            Self::Disk { file, .. } => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                let mut bytes = vec![0; length as usize];
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut bytes)?;
                Ok(Cow::Owned(bytes))
            }
        }
    }
}
