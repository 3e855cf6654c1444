//! The text of a file or a pipe, decoded, as it arrives.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

const READ_BYTES: usize = 128 << 10;

/// It is shared with the thread that waits for a pipe.
pub struct Feed(Arc<Mutex<BufReader<Box<dyn Read + Send>>>>);

impl Feed {
    /// With no encoding and no byte order mark, the bytes pass as they are, so that a row can tell if it is UTF-8.
    pub fn new(bytes: Box<dyn Read + Send>, encoding: Option<&'static Encoding>) -> Self {
        let text = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .bom_override(true)
            .utf8_passthru(encoding.is_none())
            .strip_bom(true)
            .build(bytes);
        Self(Arc::new(Mutex::new(BufReader::with_capacity(READ_BYTES, Box::new(text)))))
    }

    /// Waits for more text, and adds it to `text`. False at the end.
    pub fn read_into(&self, text: &mut Vec<u8>) -> io::Result<bool> {
        let mut reader = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let more = reader.fill_buf()?;
        let length = more.len();
        text.extend_from_slice(more);
        reader.consume(length);
        Ok(length > 0)
    }

    /// Whether nothing arrives in this time. A read can't be given a time limit, so another thread makes it.
    /// What that thread gets stays in the buffer for `read_into`.
    pub fn stays_quiet(&self, time: Duration) -> bool {
        let (reader, (arrived, arrival)) = (self.0.clone(), mpsc::channel());
        let waiter = thread::Builder::new().spawn(move || {
            // An error comes again in `read_into`.
            let _ = reader.lock().unwrap_or_else(PoisonError::into_inner).fill_buf();
            let _ = arrived.send(());
        });
        waiter.is_ok() && arrival.recv_timeout(time).is_err()
    }
}
