use serde::{Serialize, Serializer};

const TOP: usize = 10;

/// The ten best hands by some score, and how far they tie. Of equals, the lower hand comes first.
///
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

    /// How many hands share first place, listed or not.
    pub fn tied_first(&self) -> u64 {
        let listed = self.scores.iter().take_while(|&score| Some(score) == self.scores.first()).count();
        listed as u64 + if listed == TOP { self.more_tied } else { 0 }
    }

    /// How many hands are not listed, though they tie with the last that is.
    pub fn more_tied(&self) -> u64 {
        self.more_tied
    }

    /// `item` is called only if it makes the list.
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
