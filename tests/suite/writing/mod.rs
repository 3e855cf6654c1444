//! Writing loses nothing, whatever goes wrong.

mod database;
#[cfg(unix)]
mod out;
