//! Proves a database whole and right.

use crate::check::check;
use crate::database::{Database, Table};
use crate::error::Result;
use crate::generate::{catalog, encode};
use crate::parallel::{Watch, for_each_chunk};
use crate::record::Record;

impl Database {
    /// Checks every checksum, evaluates every solution from its text, and solves every hand again.
    ///
    /// # Errors
    /// [`ErrorKind::Damaged`](crate::ErrorKind::Damaged), naming the first file that is wrong.
    pub fn verify(&self) -> Result<()> {
        self.verify_watched(&(), &())
    }

    pub(crate) fn verify_watched(&self, evaluating: &dyn Watch, solving: &dyn Watch) -> Result<()> {
        self.check_files()?;
        let catalog = catalog(self.rules(), self.kept())?;
        for_each_chunk(
            &catalog,
            evaluating,
            |start, hands| hands.zip(self.records_from(start)).try_for_each(|(_, record)| self.evaluate(&record?)),
            |outcome| outcome,
        )?;

        let mut offsets = [0; Table::ALL.len()];
        encode(self.rules(), self.kept(), &catalog, solving, &mut |table, fresh| {
            let offset = &mut offsets[table as usize];
            if *self.read(table, *offset, fresh.len() as u64)? != *fresh {
                return Err(self.damaged(table, "is not what solving the hands again gives"));
            }
            *offset += fresh.len() as u64;
            Ok(())
        })?;
        Ok(())
    }

    /// The grader shares no arithmetic with the solver, so this is a second opinion.
    fn evaluate(&self, record: &Record) -> Result<()> {
        let table = if record.rating.is_some() { Table::Solutions } else { Table::Hands };
        match record
            .solutions
            .iter()
            .find(|solution| !check(&record.hand, solution.as_str(), self.rules()).is_correct())
        {
            Some(wrong) => Err(self.damaged(table, &format!("gives {wrong} for {}, which is wrong", record.hand))),
            None => Ok(()),
        }
    }
}
