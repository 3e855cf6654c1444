use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::Path;

/// The bytes of one file of a database.
pub enum Store {
    Memory(Cow<'static, [u8]>),
    /// Held open, so that a `generate` which replaces the file doesn't disturb a reader.
    Disk {
        file: File,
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
        Ok(Self::Disk { bytes: file.metadata()?.len(), file })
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
                let mut bytes = vec![0; length as usize];
                read_at(file, &mut bytes, start)?;
                Ok(Cow::Owned(bytes))
            }
        }
    }
}

/// Threads and forked processes share a file's position, so it isn't used.
#[cfg(unix)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

/// With no fork, it is enough that threads take turns.
#[cfg(not(unix))]
fn read_at(mut file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    use std::io::{Read, Seek};
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = TURN.lock();
    file.seek(io::SeekFrom::Start(offset))?;
    file.read_exact(bytes)
}
