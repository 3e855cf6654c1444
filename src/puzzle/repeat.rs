//! Makes a few puzzles fill many sheets.

use std::collections::HashSet;

use super::Puzzle;
use super::random::Random;

/// Deals the puzzles in rounds until there are `count`. Each round has them all, the first in the order given.
///
/// No sheet has one twice, as long as there are enough for a sheet.
pub fn in_rounds(mut round: Vec<Puzzle>, count: usize, sheet_len: usize, random: &mut Random) -> Vec<Puzzle> {
    if round.len() >= count {
        return round;
    }
    let mut dealt = round.clone();
    while dealt.len() < count {
        random.shuffle(&mut round);
        if sheet_len <= round.len() {
            // The last round may have ended partway through a sheet. What is on that sheet goes to the back.
            let on_sheet: HashSet<&Puzzle> = dealt[dealt.len() - dealt.len() % sheet_len..].iter().collect();
            round.sort_by_key(|puzzle| on_sheet.contains(puzzle));
        }
        dealt.extend(round.iter().take(count - dealt.len()));
    }
    dealt
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn no_round_and_no_sheet_has_a_puzzle_twice() {
        for (matching, sheet_len) in (1..=9).tuple_combinations().map(|(fewer, more)| (more, fewer)).chain([(4, 4)]) {
            let puzzles = (0..matching as u32).map(|target| ("1 2".parse().unwrap(), target)).collect();
            let dealt = in_rounds(puzzles, 30 * sheet_len, sheet_len, &mut Random::new(1));
            assert_eq!(dealt.len(), 30 * sheet_len);
            assert!(dealt.chunks(matching).chain(dealt.chunks(sheet_len)).all(|part| part.iter().all_unique()));
        }
    }
}
