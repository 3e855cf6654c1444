//! The whole product, through its command line and its public API. One program links faster than many.

mod naive;
mod support;

mod answers;
mod classic;
mod commands;
mod damage;
mod docs;
mod files;
mod hands;
mod puzzles;
mod ratings;
mod rules;
mod statistics;
mod writing;
