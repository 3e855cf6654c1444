use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Outcome};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(make24 completions bash)
  make24 completions fish > ~/.config/fish/completions/make24.fish")]
pub struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<Outcome> {
        // clap_complete panics if a write fails, so it doesn't get the pipe itself.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "make24", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Outcome::Yes)
    }
}
