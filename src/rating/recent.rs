//! What recent steps added to their ways. Hands share most of their steps, so few are worked out. It changes no result.

use super::network::Effect;
use super::writing::Awkwardness;
use crate::expr::{Operand, WorkedStep};
use crate::game::{Op, Value};

/// What a step adds to each way that has it.
#[derive(Clone, Copy, Default)]
pub struct StepEffect {
    pub effect: Effect,
    pub awkwardness: Awkwardness,
}

/// All that a step's effect depends on in one operand, in 30 bits. It is 0 if the operand is too large for that.
#[derive(Clone, Copy)]
pub struct OperandKey(u32);

impl OperandKey {
    pub fn of(Operand { tree, value }: Operand) -> Self {
        if value.num >= 1 << 14 || value.den >= 1 << 10 {
            return Self(0);
        }
        let made_by = tree.op().map_or(0, |op| op as u32 + 1);
        // Dividing a longer product is more awkward.
        let factors = if tree.ends_in(Op::Mul) { tree.cards() as u32 } else { 0 };
        Self((value.num as u32) << 16 | (value.den as u32) << 6 | made_by << 3 | factors)
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    target: u32,
    added: StepEffect,
}

/// Each step has the slot that its key hashes to, until another step takes it.
#[derive(Default)]
pub struct RecentSteps(Vec<Slot>);

impl RecentSteps {
    /// Larger hands have more different steps, but clearing room for those would slow the classic table.
    pub fn make_room(&mut self, cards: usize) {
        let slots = if cards <= 4 { 1 << 12 } else { 1 << 14 };
        self.0.resize(self.0.len().max(slots), Slot::default());
    }

    /// The effect of the step that makes `value`.
    #[inline]
    pub fn effect_of(
        &mut self,
        op: Op,
        operands: [(&Operand, OperandKey); 2],
        value: Value,
        is_last: bool,
        target: u32,
    ) -> &StepEffect {
        let [(left, OperandKey(a)), (right, OperandKey(b))] = operands;
        let (a, b) = if op.commutes() { (a.min(b), a.max(b)) } else { (a, b) };
        let key = u64::from(a) << 34 | u64::from(b) << 4 | (op as u64) << 1 | u64::from(is_last);
        // Fibonacci hashing: the top bits of the product depend on every bit of the key.
        let place = key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - self.0.len().ilog2());
        let slot = &mut self.0[place as usize];
        if (slot.key, slot.target) != (key, target) || a == 0 || b == 0 {
            let step = WorkedStep::join(op, *left, *right, value);
            let (effect, awkwardness) = (Effect::of_step(&step, is_last, target), Awkwardness::of_step(&step, is_last));
            *slot = Slot { key, target, added: StepEffect { effect, awkwardness } };
        }
        &slot.added
    }
}
