use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use make24::{Hand, Rules};

use super::hands::FileArgs;
use crate::input::Columns;
use crate::note;
use crate::text::counted;

#[derive(clap::Args)]
pub struct ExcludeArgs {
    /// Leave out the hands in this file. Repeat it for several files
    #[arg(long, value_name = "FILE")]
    pub exclude: Vec<PathBuf>,
    #[command(flatten)]
    file: FileArgs,
}

impl ExcludeArgs {
    /// The hands in the files, whatever their targets.
    pub fn hands(&self, rules: &Rules) -> Result<HashSet<Hand>> {
        if self.exclude.is_empty() {
            self.file.refuse_any(&[], "--exclude")?;
        }
        let mut hands = HashSet::new();
        self.exclude.iter().try_for_each(|path| self.read(path, rules, &mut hands))?;
        Ok(hands)
    }

    /// A row that can't be read stops the work, since skipping it could let two sets overlap.
    fn read(&self, path: &Path, rules: &Rules, hands: &mut HashSet<Hand>) -> Result<()> {
        let columns = Columns { ignores_targets: true, ..Columns::default() };
        let (mut source, rows) = self.file.open::<Hand>(path, columns, rules)?;
        let (mut misfits, mut is_empty) = (0, true);
        while let Some(&row) = rows.take(&mut source, 1)?.first() {
            let place = |error| anyhow!("{}, line {}: {error}", path.display(), row.line);
            let hand: Hand = rows.read(row, &mut Vec::new()).map_err(place)?.subject;
            misfits += u64::from(hand.cards().len() != rules.cards());
            is_empty = false;
            hands.insert(hand);
        }
        if is_empty {
            note(&format!("warning: {} holds no hands, and so excludes nothing", path.display()));
        }
        if misfits > 0 {
            let (path, misfits, cards) = (path.display(), counted(misfits, "row"), counted(rules.cards(), "card"));
            note(&format!(
                "warning: {path} has {misfits} not of {cards}, which can exclude nothing; if it has other columns, give it a header"
            ));
        }
        Ok(())
    }
}
