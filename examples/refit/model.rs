//! The race model, and its fit by damped Gauss-Newton steps.

use itertools::Itertools;
use make24::private::{FEATURES, Features};

/// The weights, then the bias and the slope.
const UNKNOWNS: usize = FEATURES.len() + 2;
/// The penalty on each squared weight.
const RIDGE: f64 = 0.4;
const DAMPING: f64 = 0.6;
const ROUNDS: usize = 40;

pub struct Sample {
    pub ways: Vec<Features>,
    pub seconds: f64,
}

pub struct Model {
    pub weights: Features,
    pub bias: f64,
    pub slope: f64,
}

impl Model {
    /// Fits the logit of each time's rank, so that a few very slow hands can't rule the fit.
    pub fn fit(samples: &[&Sample]) -> Self {
        let times = samples.iter().map(|sample| sample.seconds).collect_vec();
        let goals = quantiles(&times).into_iter().map(|quantile| (quantile / (1.0 - quantile)).ln()).collect_vec();
        let mut model = Self { weights: Features::default(), bias: 0.0, slope: 1.0 };
        (0..ROUNDS).for_each(|_| model.improve(samples, &goals));
        model
    }

    /// The logit of the difficulty.
    pub fn score(&self, ways: &[Features]) -> f64 {
        self.bias + self.slope * self.race(ways).0
    }

    /// To the places that the source file keeps.
    pub fn rounded(self) -> Self {
        let round = |value: f64| (value * 1000.0).round() / 1000.0;
        Self { weights: self.weights.map(round), bias: round(self.bias), slope: round(self.slope) }
    }

    /// The hand's cost, and its gradient: the features averaged by each way's chance to win.
    fn race(&self, ways: &[Features]) -> (f64, Features) {
        let (mut total, mut sums) = (0.0, Features::default());
        for way in ways {
            let rate = (-dot(&self.weights, way)).exp();
            total += rate;
            sums.iter_mut().zip(way).for_each(|(sum, amount)| *sum += rate * amount);
        }
        (-total.ln(), sums.map(|sum| sum / total))
    }

    fn improve(&mut self, samples: &[&Sample], goals: &[f64]) {
        let mut equations = [[0.0; UNKNOWNS + 1]; UNKNOWNS];
        for (sample, goal) in samples.iter().zip(goals) {
            let (cost, gradient) = self.race(&sample.ways);
            let miss = goal - self.bias - self.slope * cost;
            let row = gradient.iter().map(|amount| self.slope * amount).chain([1.0, cost, miss]).collect_vec();
            for (equation, factor) in equations.iter_mut().zip(&row) {
                equation.iter_mut().zip(&row).for_each(|(cell, other)| *cell += factor * other);
            }
        }
        for (i, weight) in self.weights.iter().enumerate() {
            equations[i][i] += RIDGE;
            equations[i][UNKNOWNS] -= RIDGE * weight;
        }
        let unknowns = self.weights.iter_mut().chain([&mut self.bias, &mut self.slope]);
        unknowns.zip(solve(equations)).for_each(|(unknown, step)| *unknown += DAMPING * step);
    }
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut equations: [[f64; UNKNOWNS + 1]; UNKNOWNS]) -> [f64; UNKNOWNS] {
    for i in 0..UNKNOWNS {
        let pivot = equations[i].map(|cell| cell / equations[i][i]);
        for equation in &mut equations {
            let factor = equation[i];
            equation.iter_mut().zip(pivot).for_each(|(cell, other)| *cell -= factor * other);
        }
        equations[i] = pivot;
    }
    equations.map(|equation| equation[UNKNOWNS])
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Each value's rank, scaled to lie between 0 and 1. Ties share their middle rank.
pub fn quantiles(values: &[f64]) -> Vec<f64> {
    let sorted = values.iter().copied().sorted_by(f64::total_cmp).collect_vec();
    let twice_rank = |value: f64| sorted.partition_point(|&v| v < value) + sorted.partition_point(|&v| v <= value);
    values.iter().map(|&value| twice_rank(value) as f64 / (2 * values.len()) as f64).collect()
}
