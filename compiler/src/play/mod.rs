//! Plays a graph against a script in place of a game: a `test` block, the rows of `usl run`, or one question.

pub mod explain;
pub mod scenario;
pub mod script;
pub mod testing;
