//! Streams the hands of a catalog through rayon, in order and in bounded memory.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::catalog::Catalog;
use crate::error::{Error, ErrorKind, Result};
use crate::hand::Hand;

/// Follows a long job, from any thread. `()` ignores it.
pub trait Watch: Sync {
    fn advance(&self, _hands: u64, _of: u64) {}

    fn is_stopped(&self) -> bool {
        false
    }

    fn go_on(&self) -> Result<()> {
        if self.is_stopped() {
            Err(Error::new(ErrorKind::Interrupted, "interrupted; nothing was changed"))
        } else {
            Ok(())
        }
    }
}

impl Watch for () {}

/// Every chunk but the last has a multiple of this many hands.
pub const CHUNK_UNIT: u64 = 8;
/// A small table is still cut this fine, so that the threads end together.
const MIN_CHUNKS: u64 = 64;

/// Runs `work` on chunks of hands in parallel, giving it the rank of the first, and passes the
/// results to `sink` in order.
///
/// Threads take the chunks in order and wait for a slow sink, so few results are ever held.
pub fn for_each_chunk<T: Send, E: From<Error> + Send>(
    catalog: &Catalog,
    watch: &dyn Watch,
    work: impl Fn(u64, &mut dyn Iterator<Item = Hand>) -> T + Sync,
    sink: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    // Larger hands take longer, so their chunks are shorter.
    let longest = 2048 >> (2 * catalog.hand_size().saturating_sub(4));
    let length = catalog.len().div_ceil(MIN_CHUNKS).min(longest).next_multiple_of(CHUNK_UNIT);
    let queue = Mutex::new(Queue { next: 0, early: BTreeMap::new(), sink });
    (0..catalog.len()).step_by(length as usize).par_bridge().try_for_each(|start| {
        let mut hands = catalog.hands_from(start).take(length as usize).take_while(|_| !watch.is_stopped());
        let result = work(start, &mut hands);
        watch.go_on()?;
        watch.advance(length.min(catalog.len() - start), catalog.len());

        let Queue { next, early, sink } = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
        early.insert(start, result);
        while let Some(result) = early.remove(next) {
            // After an error `next` stays, so nothing later reaches the sink.
            sink(result)?;
            *next += length;
        }
        Ok(())
    })
}

/// Results that wait for their turn, by the rank of their first hand.
struct Queue<T, S> {
    next: u64,
    early: BTreeMap<u64, T>,
    sink: S,
}
