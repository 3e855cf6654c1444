use make24::{Grader, Lang, Rules};

#[derive(clap::Args)]
pub struct GradingArgs {
    /// For rewards: only the last <answer> or \boxed{} after the thinking counts, and it holds nothing else
    #[arg(long)]
    strict: bool,
    /// Follow the working step by step, and say which step lost it or which solution it is
    #[arg(long)]
    pub explain: bool,
}

impl GradingArgs {
    pub fn grader<'a>(&self, rules: &'a Rules, lang: Lang) -> Grader<'a> {
        Grader::new(rules).lang(lang).strict(self.strict).explain(self.explain)
    }
}
