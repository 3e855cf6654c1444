//! The whole product, through its command line and its public API. One program links faster than many.

mod naive;
mod support;

mod answers;
mod classic;
mod commands;
mod damage;
mod dealing;
mod distinct;
mod docs;
mod files;
mod hands;
mod hints;
mod library;
mod operators;
mod positions;
mod printing;
mod puzzles;
mod quiz;
mod ratings;
mod replies;
mod rules;
mod solver;
mod statistics;
mod surveys;
mod targets;
mod writing;
