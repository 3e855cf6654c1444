//! Draws puzzles from a pool that is small enough to go through.

use std::collections::BinaryHeap;

use super::Puzzle;
use super::pool::Pool;
use super::random::Random;
use super::solvability::BySolvability;
use crate::error::Result;
use crate::game::Hand;
use crate::parallel::Progress;

/// As many puzzles as are wanted, or all that match if fewer. Each hand that matches takes the seed's next random
/// number as its lot, and the lowest lots win.
///
/// A hand's lot depends on how many before it match, so all must be tested before any winner is known.
pub fn draw_lots(
    pool: &Pool,
    wanted: BySolvability<usize>,
    random: &mut Random,
    progress: &dyn Progress,
) -> Result<BySolvability<Vec<Puzzle>>> {
    let mut lowest: BySolvability<BinaryHeap<(u64, Hand)>> = BySolvability::default();
    pool.scan(progress, |hand, solvability| {
        let (lowest, wanted) = (&mut lowest[solvability], wanted[solvability]);
        if wanted > 0 {
            lowest.push((random.next_u64(), hand));
        }
        if lowest.len() > wanted {
            lowest.pop();
        }
    })?;
    let target = pool.rules.target();
    Ok(lowest.map(|winners| winners.into_sorted_vec().into_iter().map(|(_, hand)| (hand, target)).collect()))
}
