use crate::game::Value;

/// All that a part can make, each value once and in a fixed order.
#[derive(Clone, Default)]
pub struct Values {
    /// Ascending. They are apart because surveys want these alone.
    pub wholes: Box<[u64]>,
    /// In lowest terms.
    pub fractions: Box<[Value]>,
}

impl Values {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Value> {
        self.wholes.iter().map(|&whole| Value::whole(whole)).chain(self.fractions.iter().copied())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.wholes) + size_of_val(&*self.fractions)
    }
}

/// Values as they come: in any order, and most of them many times.
pub struct Unsorted {
    /// A bit for each small whole number, which spares most of the sorting.
    small: Vec<u64>,
    large: Vec<u64>,
    fractions: Vec<Value>,
}

impl Unsorted {
    pub fn new(cards: usize) -> Self {
        Self { small: vec![0; 1 << (2 * cards)], large: Vec::new(), fractions: Vec::new() }
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        match value.reduced() {
            Value { num, den: 1 } if num / 64 < self.small.len() as u64 => {
                self.small[(num / 64) as usize] |= 1 << (num % 64)
            }
            Value { num, den: 1 } => self.large.push(num),
            fraction => self.fractions.push(fraction),
        }
    }

    pub fn sorted(mut self) -> Values {
        self.large.sort_unstable();
        self.large.dedup();
        self.fractions.sort_unstable_by_key(|fraction| (fraction.den, fraction.num));
        self.fractions.dedup();
        let small: u32 = self.small.iter().map(|word| word.count_ones()).sum();
        let mut wholes = Vec::with_capacity(small as usize + self.large.len());
        for (mut word, start) in self.small.into_iter().zip((0..).step_by(64)) {
            while word != 0 {
                wholes.push(start + u64::from(word.trailing_zeros()));
                word &= word - 1;
            }
        }
        wholes.extend(self.large);
        Values { wholes: wholes.into(), fractions: self.fractions.into() }
    }
}
