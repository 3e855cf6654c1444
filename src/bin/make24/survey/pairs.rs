//! The rows of `--by pair`: a hand, and one target that it makes.

use std::io::{self, Write};

use anyhow::Result;
use make24::{Hand, Rules, SurveyByHand};
use serde::Serialize;

use crate::output::{Csv, Out, Render, hand_width};

#[derive(Serialize)]
struct Pair {
    hand: Hand,
    target: u32,
    /// Text pads the hand to this width.
    #[serde(skip)]
    hand_width: usize,
}

pub fn print(job: &SurveyByHand, rules: &Rules, out: Out) -> Result<()> {
    let (mut sink, hand_width) = (out.rows("hand,target", Default::default()), hand_width(rules));
    job.for_each_pair(|hand, target| anyhow::Ok(sink.write(&Pair { hand, target, hand_width })?))?;
    sink.finish()
}

impl Render for Pair {
    fn text(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { hand, target, hand_width } = self;
        writeln!(out, "{hand:hand_width$}  makes {target}")
    }

    fn csv(&self, out: &mut Csv) -> io::Result<()> {
        out.row([self.hand.to_string(), self.target.to_string()])
    }

    fn json(&self) -> impl Serialize {
        self
    }

    fn variant(&self) -> Option<make24::Variant> {
        None
    }
}
