use std::io::{self, Write};

use anyhow::Result;
use make24::{Game, Lang, Moves, Position};
use serde::Serialize;

use super::Outcome;
use super::args::{HandArgs, LangArg};
use super::output::{Csv, OutArgs, Render, as_text};
use crate::input::Entry;
use crate::text::say;

const COLUMNS: &str = "numbers,target,solvable,moves,winning_moves,step,error";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 moves 8/3 3 8
  make24 moves -2 12 4 --format json
  make24 moves --file positions.csv --format csv")]
#[command(mut_arg("hand", |numbers| {
    numbers.value_name("NUMBER").help("The numbers on the table, 1 to 6: 8, -2, 8/3, 0.5 or cards")
}))]
pub struct MovesArgs {
    #[command(flatten)]
    hands: HandArgs,
    #[command(flatten)]
    lang: LangArg,
    #[command(flatten)]
    output: OutArgs,
    #[command(flatten)]
    rules: make24::Setup,
}

impl MovesArgs {
    pub fn run(self) -> Result<Outcome> {
        let (game, lang) = (Game::new(&self.rules)?, self.lang.lang);
        let out = self.output.open(self.hands.file.clone(), lang)?.rows(COLUMNS, game.rules.variant());
        let list = |Entry { subject, rules, .. }: &Entry<Position>, _| {
            Ok([Listed { moves: make24::moves(subject, rules)?, is_won: subject.is_won(rules), lang }])
        };
        self.hands.answer(&game, None, out, lang, list, |listed| listed.moves.solvable)
    }
}

#[derive(Serialize)]
#[serde(transparent)]
struct Listed {
    moves: Moves,
    #[serde(skip)]
    is_won: bool,
    #[serde(skip)]
    lang: Lang,
}

impl Listed {
    fn winning(&self) -> usize {
        self.moves.moves().partition_point(|next| next.solvable)
    }
}

impl Render for Listed {
    fn text(&self, out: &mut impl Write) -> io::Result<()> {
        let (position, target, lang) = (&self.moves.numbers, self.moves.target, self.lang);
        let (winning, count) = (self.winning(), self.moves.moves().len());
        let headline = match (self.is_won, self.moves.solvable) {
            (true, _) => say!(lang, "{position}: {target} is made", "{position}：已经算出 {target}"),
            (_, true) => say!(
                lang,
                "{position} can still make {target}, by {winning} of {count} steps",
                "{position} 还能算出 {target}：{count} 种走法中有 {winning} 种可行"
            ),
            _ => say!(lang, "{position} can't make {target}", "{position} 算不出 {target}"),
        };
        writeln!(out, "{headline}")?;
        self.moves.moves().iter().try_for_each(|next| {
            let (mark, step, left) = (if next.solvable { '✓' } else { '✗' }, next.step(), &next.numbers);
            writeln!(out, "  {mark} {}", say!(lang, "{step}, leaving {left}", "{step}，剩下 {left}"))
        })
    }

    fn csv(&self, out: &mut Csv) -> io::Result<()> {
        let moves = &self.moves;
        let step = moves.moves().first().filter(|next| next.solvable).map(|next| as_text(&next.step.to_string()));
        let counts = [moves.moves().len(), self.winning()].map(|count| count.to_string());
        let start = [as_text(&moves.numbers.to_string()), moves.target.to_string(), moves.solvable.to_string()];
        out.row(start.into_iter().chain(counts).chain([step.unwrap_or_default(), String::new()]))
    }

    fn variant(&self) -> Option<make24::Variant> {
        Some(self.moves.variant)
    }
}
