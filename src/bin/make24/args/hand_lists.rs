//! The filters that take their hands from files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use make24::{Hand, Rules};

use super::hands::FileArgs;
use crate::input::Columns;
use crate::note;
use crate::text::counted;

#[derive(clap::Args)]
pub struct HandListArgs {
    /// Leave out the hands in this file. Repeat it for several files
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Only the hands in this file. Repeat it to allow those of several files
    #[arg(long, value_name = "FILE")]
    only: Vec<PathBuf>,
    #[command(flatten)]
    file: FileArgs,
}

impl HandListArgs {
    /// All the files that are read.
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.exclude.iter().chain(&self.only).cloned()
    }

    /// The hands to leave out, whatever their targets in the files.
    pub fn hands(&self, rules: &Rules) -> Result<HashSet<Hand>> {
        if self.inputs().next().is_none() {
            self.file.refuse_any(&[], "--exclude or --only")?;
        }
        Ok(self.read_all(&self.exclude, rules)?.into_iter().collect())
    }

    /// The hands to choose among, in the order of their rows. `None` without `--only`.
    pub fn only_hands(&self, rules: &Rules) -> Result<Option<Vec<Hand>>> {
        if self.only.is_empty() { Ok(None) } else { self.read_all(&self.only, rules).map(Some) }
    }

    fn read_all(&self, paths: &[PathBuf], rules: &Rules) -> Result<Vec<Hand>> {
        let pipes = self.inputs().filter(|path| path == Path::new("-")).count();
        ensure!(pipes <= 1, "standard input can be read only once; give `-` to one --exclude or --only");
        let mut hands = Vec::new();
        for path in paths {
            hands.extend(self.read(path, rules)?);
        }
        Ok(hands)
    }

    /// A row that can't be read stops the work, since skipping it could let two sets overlap.
    fn read(&self, path: &Path, rules: &Rules) -> Result<Vec<Hand>> {
        let columns = Columns { ignores_targets: true, ..Columns::default() };
        let (mut source, rows) = self.file.open::<Hand>(path, columns, rules)?;
        let mut hands: Vec<Hand> = Vec::new();
        while let Some(&row) = rows.take(&mut source, 1)?.first() {
            let place = |error| anyhow!("{}, line {}: {error}", path.display(), row.line);
            hands.push(rows.read(row, &mut Vec::new()).map_err(place)?.subject);
        }
        if hands.is_empty() {
            note(&format!("warning: {} holds no hands", path.display()));
        }
        let misfits = hands.iter().filter(|hand| hand.cards().len() != rules.cards()).count();
        if misfits > 0 {
            let (path, misfits, cards) = (path.display(), counted(misfits, "row"), counted(rules.cards(), "card"));
            note(&format!(
                "warning: {path} has {misfits} not of {cards}, which can match nothing; if it has other columns, give it a header"
            ));
        }
        Ok(hands)
    }
}
