use serde::{Serialize, Serializer};

/// How many hands a ranking lists.
pub const TOP: usize = 10;

/// The ten best hands by some score, and how far their scores tie.
///
/// Of hands with one score, the lower comes first, except among the [hardest](super::RatedStats::hardest).
/// It serialises as the list of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranking<T> {
    top: Vec<T>,
    scores: Vec<u64>,
    more_tied: u64,
}

impl<T> Ranking<T> {
    /// Up to ten, the best first.
    pub fn top(&self) -> &[T] {
        &self.top
    }

    /// How many hands share the best score, listed or not.
    pub fn tied_first(&self) -> u64 {
        let listed = self.scores.iter().take_while(|&score| Some(score) == self.scores.first()).count();
        listed as u64 + if listed == TOP { self.more_tied } else { 0 }
    }

    /// How many hands are not listed, though they have the score of the last that is.
    pub fn more_tied(&self) -> u64 {
        self.more_tied
    }

    /// Ranks an item behind all that score as much. `item` is called only if it makes the list.
    pub(super) fn offer(&mut self, score: u64, item: impl FnOnce() -> T) {
        if let Some(&last) = self.scores.get(TOP - 1)
            && score <= last
        {
            self.more_tied += u64::from(score == last);
            return;
        }
        let place = self.scores.partition_point(|&other| other >= score);
        self.scores.insert(place, score);
        self.top.insert(place, item());
        if let Some(&dropped) = self.scores.get(TOP) {
            self.more_tied = if dropped == self.scores[TOP - 1] { self.more_tied + 1 } else { 0 };
            self.scores.truncate(TOP);
            self.top.truncate(TOP);
        }
    }

    /// The same ranking, with each item converted.
    pub(super) fn try_map<U, E>(self, convert: impl FnMut(T) -> Result<U, E>) -> Result<Ranking<U>, E> {
        let top = self.top.into_iter().map(convert).collect::<Result<_, E>>()?;
        Ok(Ranking { top, scores: self.scores, more_tied: self.more_tied })
    }
}

impl<T> Default for Ranking<T> {
    fn default() -> Self {
        Self { top: Vec::new(), scores: Vec::new(), more_tied: 0 }
    }
}

impl<T: Serialize> Serialize for Ranking<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.top.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ranks the places of these scores.
    fn rank(scores: &[u64]) -> Ranking<usize> {
        let mut ranking = Ranking::default();
        for (place, &score) in scores.iter().enumerate() {
            ranking.offer(score, || place);
        }
        ranking
    }

    #[test]
    fn equals_keep_their_order() {
        let ranking = rank(&[1, 3, 2, 3]);
        assert_eq!((ranking.top(), ranking.tied_first(), ranking.more_tied()), (&[1, 3, 2, 0][..], 2, 0));
    }

    #[test]
    fn ties_past_the_end_count_until_their_score_leaves_the_list() {
        let mut scores = vec![5; 12];
        assert_eq!((rank(&scores).tied_first(), rank(&scores).more_tied()), (12, 2));
        scores.extend([7; 9]);
        assert_eq!((rank(&scores).tied_first(), rank(&scores).more_tied()), (9, 11));
        scores.push(6);
        assert_eq!((rank(&scores).tied_first(), rank(&scores).more_tied()), (9, 0));
    }
}
