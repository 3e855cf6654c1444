//! Long jobs: work on all cores, in order and in bounded memory, that can be followed and stopped.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::error::{Error, ErrorKind, Result};

/// Follows a long job, and can stop it. It may be called from any thread. `()` ignores the job.
///
/// Jobs run on rayon's current pool.
pub trait Progress: Sync {
    /// So many of the hands are done. A job with several passes counts each from the start.
    fn advance(&self, _done: u64, _total: u64) {}

    /// Once this is true, the job soon ends with [`ErrorKind::Interrupted`].
    fn is_stopped(&self) -> bool {
        false
    }
}

impl Progress for () {}

pub fn go_on(progress: &dyn Progress) -> Result<()> {
    if progress.is_stopped() {
        return Err(Error::new(ErrorKind::Interrupted, "interrupted; nothing was changed"));
    }
    Ok(())
}

/// Every chunk but the last has a multiple of this many hands.
pub const CHUNK_UNIT: u64 = 8;
/// A small job is still cut this fine, so that the threads end together.
const MIN_CHUNKS: u64 = 64;
/// The chunks of one batch, for each thread.
const BATCH: usize = 16;

/// Cuts `0..hands` into chunks, runs `work` on them in parallel, and passes the results to `sink` in order.
///
/// One batch of chunks is worked while the one before goes to the sink on this thread, so two are in memory at most.
pub fn for_each_chunk<T: Send, E: From<Error>>(
    hands: u64,
    hand_size: usize,
    progress: &dyn Progress,
    work: impl Fn(Range<u64>) -> T + Sync,
    mut sink: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    // Larger hands take longer, so their chunks are shorter.
    let longest = 2048 >> (2 * hand_size.saturating_sub(4));
    let length = hands.div_ceil(MIN_CHUNKS).clamp(1, longest).next_multiple_of(CHUNK_UNIT);
    let mut chunks = (0..hands).step_by(length as usize).map(|start| start..hands.min(start + length));
    let done = AtomicU64::new(0);
    let run = |chunk: Range<u64>| {
        go_on(progress)?;
        let (length, result) = (chunk.end - chunk.start, work(chunk));
        progress.advance(done.fetch_add(length, Relaxed) + length, hands);
        Ok(result)
    };
    let mut worked: Vec<T> = Vec::new();
    loop {
        let batch: Vec<Range<u64>> = chunks.by_ref().take(BATCH * rayon::current_num_threads()).collect();
        let mut next: Vec<Result<T>> = Vec::new();
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| next = batch.into_par_iter().with_max_len(1).map(run).collect());
            worked.into_iter().try_for_each(&mut sink)
        })?;
        worked = next.into_iter().collect::<Result<_>>()?;
        if worked.is_empty() {
            return Ok(());
        }
    }
}
