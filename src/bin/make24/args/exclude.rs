use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use make24::{Hand, Rules};

use super::hands::FileArgs;
use crate::note;
use crate::text::counted;

#[derive(clap::Args)]
pub struct ExcludeArgs {
    /// Leave out the hands in this file. Repeat it for several files
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    #[command(flatten)]
    file: FileArgs,
}

impl ExcludeArgs {
    pub fn hands(&self, rules: &Rules) -> Result<HashSet<Hand>> {
        let mut hands = HashSet::new();
        self.exclude.iter().try_for_each(|path| self.read(path, rules, &mut hands))?;
        Ok(hands)
    }

    /// A row that can't be read stops the work, since skipping it could let two sets overlap.
    fn read(&self, path: &Path, rules: &Rules, hands: &mut HashSet<Hand>) -> Result<()> {
        let mut rows = self.file.open(path, None, rules)?;
        let mut misfits: u64 = 0;
        while let Some(row) = rows.next(&mut || ())? {
            let hand = row.entry.map_err(|error| anyhow!("{}, line {}: {error}", path.display(), row.line))?.hand;
            misfits += u64::from(hand.cards().len() != rules.cards());
            hands.insert(hand);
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
