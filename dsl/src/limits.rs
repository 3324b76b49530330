//! The most that one file may hold. Text past a limit is refused before it can cost much time, memory or stack.

/// Bytes of UTF-8 in a file.
pub const MAX_BYTES: usize = 8 << 20;

/// Names, literals, punctuation and comments in a file. The checks hold a graph with its libraries to the same.
pub const MAX_TOKENS: usize = 1_000_000;

/// Brackets inside one another. An `if` or `match` in the head of another counts as a bracket.
pub const MAX_NESTING: usize = 64;

/// Levels of an expression's tree. Each link of `a + b + c` and of an `else if` ladder is a level.
pub const MAX_DEPTH: usize = 200;

/// Syntax errors reported for a file. The rest of it is not read.
pub const MAX_ERRORS: usize = 100;
