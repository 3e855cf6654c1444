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
/// With more results waiting than this, a thread waits for the sink before it takes another chunk.
const MAX_WAITING: usize = 16;

/// Runs `work` on chunks of hands in parallel, giving it the rank of the first, and passes the
/// results to `sink` in order.
pub fn for_each_chunk<T: Send, E: From<Error> + Send>(
    catalog: &Catalog,
    watch: &dyn Watch,
    work: impl Fn(u64, &mut dyn Iterator<Item = Hand>) -> T + Sync,
    mut sink: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    // Larger hands take longer, so their chunks are shorter.
    let longest = 2048 >> (2 * catalog.hand_size().saturating_sub(4));
    let length = catalog.len().div_ceil(MIN_CHUNKS).min(longest).next_multiple_of(CHUNK_UNIT);
    // Results wait for their turn here, by the rank of their first hand.
    let waiting: Mutex<BTreeMap<u64, T>> = Mutex::default();
    let waiting = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
    let (take, mut next) = (|start: u64| waiting().remove(&start), 0);
    let drain = Mutex::new(|| -> Result<(), E> {
        while let Some(result) = take(next) {
            // After an error `next` stays, so nothing later reaches the sink.
            sink(result)?;
            next += length;
        }
        Ok(())
    });
    let drain_if = |must: bool| {
        let turn = if must { drain.lock().ok() } else { drain.try_lock().ok() };
        turn.map_or(Ok(()), |mut drain| drain())
    };
    (0..catalog.len()).step_by(length as usize).par_bridge().try_for_each(|start| {
        let mut hands = catalog.hands_from(start).take(length as usize).take_while(|_| !watch.is_stopped());
        let result = work(start, &mut hands);
        watch.go_on()?;
        watch.advance(length.min(catalog.len() - start), catalog.len());
        waiting().insert(start, result);
        let is_crowded = waiting().len() > MAX_WAITING;
        drain_if(is_crowded)
    })?;
    drain_if(true)
}
