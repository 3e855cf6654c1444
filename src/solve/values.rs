use crate::number::Value;

/// All that a part can make, each value once and in a fixed order.
#[derive(Clone, Default)]
pub struct Values {
    /// Ascending. They are apart because surveys want these alone.
    pub wholes: Vec<u64>,
    /// In lowest terms.
    pub fractions: Vec<Value>,
}

impl Values {
    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        match value.reduced() {
            Value { num, den: 1 } => self.wholes.push(num),
            fraction => self.fractions.push(fraction),
        }
    }

    /// Puts what was pushed in order, without repeats.
    pub fn finish(mut self) -> Self {
        self.wholes.sort_unstable();
        self.wholes.dedup();
        self.wholes.shrink_to_fit();
        self.fractions.sort_unstable_by_key(|fraction| (fraction.den, fraction.num));
        self.fractions.dedup();
        self.fractions.shrink_to_fit();
        self
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Value> {
        self.wholes.iter().map(|&whole| Value::whole(whole)).chain(self.fractions.iter().copied())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.wholes) + size_of_val(&*self.fractions)
    }
}
