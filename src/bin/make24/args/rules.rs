use make24::{Preset, Result, Rules, RulesBuilder};

use super::one_of;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Start from these rules; the other flags override them [default: classic]
    #[arg(long, value_name = "NAME", value_parser = one_of(Preset::ALL))]
    preset: Option<Preset>,
    /// The number to make, 0 to 1000000
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub target: Option<u32>,
    /// The cards in a hand, 1 to 8
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    cards: Option<usize>,
    /// Values or ranges, each with optional copies (4 by default): 1..13 or 1x16,2..10
    #[arg(long, value_name = "SPEC", allow_hyphen_values = true)]
    deck: Option<String>,
    /// The operators: any of + - * / ^ ! in quotes, or add,sub,mul,div,pow,fact [default: +-*/]
    #[arg(long, value_name = "SIGNS", allow_hyphen_values = true)]
    ops: Option<String>,
    /// Every step must give a whole number, 0 or more
    #[arg(long)]
    whole_steps: bool,
    /// A solution may leave cards unused
    #[arg(long)]
    spare_cards: bool,
}

impl RuleArgs {
    pub fn preset(&self) -> Preset {
        self.preset.unwrap_or_default()
    }

    /// Countdown has none unless it is given one.
    pub fn target(&self) -> Option<u32> {
        self.target.or(self.preset().target())
    }

    pub fn rules(&self) -> Result<Rules> {
        self.builder().build()
    }

    /// The rules for work that brings its own targets.
    pub fn rules_for_any_target(&self) -> Result<Rules> {
        self.builder().build_for_any_target()
    }

    fn builder(&self) -> RulesBuilder {
        let mut rules = Rules::builder(self.preset());
        if let Some(target) = self.target {
            rules = rules.target(target);
        }
        if let Some(cards) = self.cards {
            rules = rules.cards(cards);
        }
        if let Some(deck) = &self.deck {
            rules = rules.deck(deck);
        }
        if let Some(ops) = &self.ops {
            rules = rules.ops(ops);
        }
        if self.whole_steps {
            rules = rules.whole_steps(true);
        }
        if self.spare_cards {
            rules = rules.spare_cards(true);
        }
        rules
    }
}
