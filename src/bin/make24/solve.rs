use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, bail, ensure};
use itertools::{Either, Itertools};
use make24::{Game, Hand, Position, Progress, Rules, Solutions, TypedPuzzle, solve};
use rayon::prelude::*;

use super::Outcome;
use super::args::{HandArgs, SolutionsArg};
use super::output::{DetailArgs, Format, Layout, OutArgs, Rows, Shown, ignore_closed_pipe};
use crate::input::Entry;
use crate::progress::Meter;
use crate::remedy::as_flags;
use crate::text::{parse_range, say};

/// The targets that are solved between one write and the next, for each thread.
const BATCH_TARGETS: usize = 16;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 solve 1 3 8 14
  make24 solve 1 1 1 11 13 --steps
  make24 solve 25 50 75 100 3 6 --preset countdown --target 952
  make24 solve 1,2,3,4,5,25=65
  make24 solve 1 2 3 4 --targets 1..40
  make24 solve --file puzzles.jsonl --format json")]
pub struct Solve {
    #[command(flatten)]
    hands: HandArgs,
    /// A row for each of these targets: what the hand can make, and how
    #[arg(long, value_name = "A..B", value_parser = parse_range::<u32>, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["target", "file"])]
    targets: Option<RangeInclusive<u32>>,
    #[command(flatten)]
    solutions: SolutionsArg,
    #[command(flatten)]
    detail: DetailArgs,
    #[command(flatten)]
    output: OutArgs,
    #[command(flatten)]
    rules: make24::Setup,
}

impl Solve {
    pub fn run(self) -> Result<Outcome> {
        let (game, lang) = (Game::new(&self.rules)?, self.detail.lang.lang);
        self.refuse_position(&Game::of(&game.rules))?;
        let out = self.output.open(self.hands.file.clone(), lang)?.rows(&self.detail.columns(), game.rules.variant());
        if let Some(targets) = self.targets.clone() {
            return self.try_each(targets, out);
        }
        let format = out.out.format;
        answer_hands(&self.hands, &game, &self.detail, out, |hand, rules, layout| {
            let mut shown = self.solve(hand, rules, layout)?;
            // CSV has no column for it, and a line of text no room.
            if format == Format::Json || (format == Format::Text && matches!(shown.layout, Layout::Full)) {
                shown.view = shown.view.with_nearest(rules);
            }
            Ok(shown)
        })
    }

    /// Numbers that are negative or fractions are no hand, but `moves` takes them.
    fn refuse_position(&self, game: &Game) -> Result<()> {
        let Ok(Entry::<Position> { subject: position, rules, .. }) = self.hands.typed(game) else { return Ok(()) };
        let no_card = position.numbers().iter().find(|number| !number.is_integer() || *number.numer() < 0);
        let Some(number) = no_card.filter(|_| self.hands.typed::<TypedPuzzle>(game).is_err()) else { return Ok(()) };
        let has_target = self.rules.target.is_some() || *rules != game.rules;
        let flags =
            as_flags(&Vec::from_iter(rules.choices().into_iter().filter(|flag| has_target || flag.name != "target")));
        bail!(say!(
            self.detail.lang.lang,
            "`{number}` is not a card. For negative numbers and fractions, run: make24 moves {position}{flags}",
            "“{number}”不是一张牌。有负数或分数时，请运行：make24 moves {position}{flags}"
        ))
    }

    /// It is a yes if the hand makes any of them.
    fn try_each(&self, targets: RangeInclusive<u32>, mut out: Rows) -> Result<Outcome> {
        let game = Game::of(&self.rules.build_for(Some(targets.clone()))?.0);
        let Entry::<TypedPuzzle> { subject, rules, .. } = self.hands.typed(&game)?;
        ensure!(
            *rules == game.rules && subject.jokers == 0,
            "--targets takes a hand with no target or joker; leave one out"
        );
        let (hand, layout) = (subject.hand()?, Layout::Target(targets.end().to_string().len()));
        let mut makes_any = false;
        let (meter, done, total) = (Meter::new("Solving"), AtomicU64::new(0), targets.clone().count() as u64);
        self.hands.threads.start();
        for batch in &targets.chunks(BATCH_TARGETS * rayon::current_num_threads()) {
            let solve = |target| {
                meter.advance(done.fetch_add(1, Ordering::Relaxed), total);
                self.solve(&hand, &rules.with_target(target)?, layout)
            };
            let rows = batch.collect_vec().into_par_iter().map(solve).collect::<Result<Vec<_>>>()?;
            makes_any |= rows.iter().any(|row| row.view.record.is_solvable());
            let written = rows.iter().try_for_each(|row| out.write(row)).and_then(|()| out.flush());
            // With no reader left, the search goes on only until the exit code is known.
            if makes_any { written? } else { ignore_closed_pipe(written)? }
        }
        ignore_closed_pipe(out.finish())?;
        Ok(makes_any.into())
    }

    fn solve(&self, hand: &Hand, rules: &Rules, layout: Layout) -> Result<Shown> {
        let needs_ratings = self.detail.extras.hint.is_some();
        let solutions = Solutions::choose(self.solutions.solutions, needs_ratings, rules, hand.cards().len())?;
        Ok(self.detail.view(solve(hand, rules, solutions)?, layout)?)
    }
}

/// Writes what `show` gives for each puzzle's hand, or for each hand that its jokers can make.
pub fn answer_hands(
    hands: &HandArgs,
    game: &Game,
    detail: &DetailArgs,
    out: Rows,
    show: impl Fn(&Hand, &Rules, Layout) -> Result<Shown> + Sync,
) -> Result<Outcome> {
    let show_each = |Entry { subject, rules, .. }: &Entry<TypedPuzzle>, _| {
        if subject.jokers == 0 {
            return Ok(Either::Left(std::iter::once(show(&Hand::new(&subject.cards)?, rules, Layout::Full)?)));
        }
        let hands = rules.hands_with_jokers(&subject.cards, subject.jokers)?;
        let width = hands.iter().map(|hand| hand.to_string().len()).max().unwrap_or(0);
        let layout = if detail.extras.hint.is_some() { Layout::Full } else { Layout::Line(width) };
        Ok(Either::Right(hands.iter().map(|hand| show(hand, rules, layout)).collect::<Result<Vec<_>>>()?.into_iter()))
    };
    hands.answer(game, None, out, detail.lang.lang, show_each, |shown| shown.view.record.is_solvable())
}
