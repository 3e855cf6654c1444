use make24::{Grader, Lang, Rules};

#[derive(clap::Args)]
pub struct GradingArgs {
    /// For rewards: only the last <answer> or \boxed{} after the thinking counts, and it holds nothing else
    #[arg(long)]
    strict: bool,
    /// The prompt opened the thinking, so a reply with no </think> holds no answer
    #[arg(long)]
    thinking: bool,
    /// Let a minus sign make a number negative, as in -19+44
    #[arg(long)]
    unary_minus: bool,
    /// Follow the working step by step, and say which step lost it or which solution it is
    #[arg(long)]
    pub explain: bool,
}

impl GradingArgs {
    pub fn grader<'a>(&self, rules: &'a Rules, lang: Lang) -> Grader<'a> {
        Grader::new(rules)
            .lang(lang)
            .strict(self.strict)
            .thinking(self.thinking)
            .unary_minus(self.unary_minus)
            .explain(self.explain)
    }
}
