//! Streams the hands of a catalog through rayon, in order and in bounded memory.

use itertools::Itertools;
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
pub const CHUNK_UNIT: u64 = 16;

/// Runs `work` on chunks of hands in parallel, giving it the rank of the first, and passes the
/// results to `sink` in order.
pub fn for_each_chunk<T: Send, E: From<Error>>(
    catalog: &Catalog,
    watch: &dyn Watch,
    work: impl Fn(u64, &mut dyn Iterator<Item = Hand>) -> T + Sync,
    mut sink: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let batch = 8 * rayon::current_num_threads() as u64;
    // Larger hands take longer, so their chunks are shorter.
    let longest = 2048 >> (2 * catalog.hand_size().saturating_sub(4));
    let length = catalog.len().div_ceil(2 * batch).min(longest).next_multiple_of(CHUNK_UNIT);
    let run = |start: u64| {
        let mut hands = catalog.hands_from(start).take(length as usize).take_while(|_| !watch.is_stopped());
        let result = work(start, &mut hands);
        watch.advance(length.min(catalog.len() - start), catalog.len());
        result
    };

    let mut done: Vec<T> = Vec::new();
    for starts in &(0..catalog.len()).step_by(length as usize).chunks(batch as usize) {
        let (starts, mut next): (Vec<u64>, Vec<T>) = (starts.collect(), Vec::new());
        // The sink takes one batch while the other threads start on the next.
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| starts.into_par_iter().with_max_len(1).map(run).collect_into_vec(&mut next));
            done.drain(..).try_for_each(&mut sink)
        })?;
        watch.go_on()?;
        done = next;
    }
    done.into_iter().try_for_each(sink)
}
