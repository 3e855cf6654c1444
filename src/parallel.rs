//! Long jobs: work on all cores, in order and in bounded memory, that can be followed and stopped.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, sync_channel};

use rayon::Yield;

use crate::error::{Error, ErrorKind, Result};
use crate::game::{Catalog, Hand};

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

pub fn check_not_stopped(progress: &dyn Progress) -> Result<()> {
    if progress.is_stopped() {
        return Err(Error::new(ErrorKind::Interrupted, "interrupted; nothing was changed"));
    }
    Ok(())
}

/// Every chunk but the last has a multiple of this many hands.
pub const CHUNK_UNIT: u64 = 8;
/// A small job is still cut this fine, so that the threads end together.
const MIN_CHUNKS: u64 = 64;
/// The results of a window of these still fit a core's cache.
const MAX_CHUNK: u64 = 1024;
/// The chunks that are started and not yet sunk, for each thread.
const WINDOW: usize = 8;

/// Cuts `0..hands` into chunks, runs `work` on them in parallel, and passes the results to `sink` in order.
///
/// The sink runs on this thread, and a chunk starts only as an earlier one is sunk, which bounds the memory.
/// Whole batches would be simpler, but threads then idle at the end of each.
fn for_each_chunk<T: Send, E: From<Error>>(
    hands: u64,
    hand_size: usize,
    progress: &dyn Progress,
    work: impl Fn(Range<u64>) -> T + Sync,
    mut sink: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    // Larger hands take longer, so their chunks are shorter.
    let longest = (2048 >> (2 * hand_size.saturating_sub(4))).min(MAX_CHUNK);
    let length = hands.div_ceil(MIN_CHUNKS).clamp(1, longest).next_multiple_of(CHUNK_UNIT);
    let (window, done) = (WINDOW * rayon::current_num_threads(), AtomicU64::new(0));
    let slots = Vec::from_iter((0..=window).map(|_| Mutex::new(None)));
    let slot = |chunk: u64| slots[chunk as usize % slots.len()].lock().expect("no panic happens under the lock");
    let run = |chunk: u64| {
        let places = chunk * length..hands.min((chunk + 1) * length);
        let (length, result) = (places.end - places.start, check_not_stopped(progress).map(|()| work(places)));
        progress.advance(done.fetch_add(length, Relaxed) + length, hands);
        *slot(chunk) = Some(result);
    };
    let mut outcome = Ok(());
    run_in_order(0..hands.div_ceil(length), window, &run, &mut |chunk| {
        let result = slot(chunk).take().expect("the chunk has run");
        outcome = result.map_err(E::from).and_then(&mut sink);
        outcome.is_ok()
    });
    outcome
}

/// Runs up to `window` chunks at a time, and `sink`s each in order, until that says no.
/// It knows nothing of their results, since a copy of it for each type of result slows the build.
fn run_in_order(mut chunks: Range<u64>, window: usize, run: &(dyn Fn(u64) + Sync), sink: &mut dyn FnMut(u64) -> bool) {
    rayon::in_place_scope_fifo(|scope| {
        let start = |chunk| {
            let (sender, receiver) = sync_channel(1);
            scope.spawn_fifo(move |_| {
                run(chunk);
                let _ = sender.send(chunk);
            });
            receiver
        };
        let mut window = VecDeque::from_iter(chunks.by_ref().take(window).map(start));
        while let Some(chunk) = window.pop_front().and_then(wait) {
            window.extend(chunks.next().map(start));
            if !sink(chunk) {
                break;
            }
        }
    });
}

impl Catalog {
    /// Runs `work` on chunks of hands in parallel, giving it the rank of the first, and passes the
    /// results to `sink` in order.
    pub fn for_each_chunk<T: Send, E: From<Error>>(
        &self,
        progress: &dyn Progress,
        work: impl Fn(u64, &mut dyn Iterator<Item = Hand>) -> T + Sync,
        mut sink: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let work = |ranks: Range<u64>| {
            let hands = self.hands_from(ranks.start).take((ranks.end - ranks.start) as usize);
            // One large hand can take a second, so a stop can't wait for the chunk.
            let result = work(ranks.start, &mut hands.take_while(|_| self.hand_size() <= 4 || !progress.is_stopped()));
            check_not_stopped(progress).map(|()| result)
        };
        for_each_chunk(self.len(), self.hand_size(), progress, work, |result| sink(result?))
    }
}

/// Works on each of some hands and its place, on all cores, and gives `sink` the results in order.
pub fn for_each_on_all_cores<H: Sync, T: Send, E: From<Error>>(
    hands: &[H],
    hand_size: usize,
    progress: &dyn Progress,
    work: impl Fn(usize, &H) -> Result<T> + Sync,
    mut sink: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let work_at = |place: u64| check_not_stopped(progress).and_then(|()| work(place as usize, &hands[place as usize]));
    for_each_chunk(
        hands.len() as u64,
        // Rated records are slow and large, so their chunks are as short as those of larger hands.
        hand_size + 1,
        progress,
        |places| places.map(work_at).collect::<Result<Vec<T>>>(),
        |results| results?.into_iter().try_for_each(&mut sink),
    )
}

/// The result of `work` for each of some hands.
pub fn map_on_all_cores<H: Sync, T: Send>(
    hands: &[H],
    hand_size: usize,
    progress: &dyn Progress,
    work: impl Fn(&H) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let mut results = Vec::with_capacity(hands.len());
    for_each_on_all_cores(hands, hand_size, progress, |_, hand| work(hand), push_to(&mut results))?;
    Ok(results)
}

/// A sink that keeps what it is given.
pub fn push_to<T>(results: &mut Vec<T>) -> impl FnMut(T) -> Result<()> {
    |result| {
        results.push(result);
        Ok(())
    }
}

/// A thread of the pool works while it waits. `None` if the chunk panicked, which its scope passes on.
fn wait(chunk: Receiver<u64>) -> Option<u64> {
    loop {
        match chunk.try_recv() {
            Ok(result) => return Some(result),
            Err(_) if rayon::yield_now() == Some(Yield::Executed) => {}
            Err(_) => return chunk.recv().ok(),
        }
    }
}
