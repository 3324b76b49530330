//! The most that a graph may hold, with its libraries. The parser has its own limits for each file.

/// Bytes of text in a graph and its libraries together.
pub const MAX_TOTAL_BYTES: usize = 16 << 20;

/// Libraries that a graph uses, directly or not.
pub const MAX_LIBRARIES: usize = 1000;

/// Libraries that use one another in a row.
pub const MAX_USE_DEPTH: usize = 32;

/// Sequences, choices and evaluators.
pub const MAX_NODES: usize = 100_000;

/// Steps in all chains.
pub const MAX_STEPS: usize = 250_000;

/// Scalar operations once every curve has been applied to its inputs.
pub const MAX_OPERATIONS: usize = 1_000_000;

/// The same, with shared parts counted again in each choice and step that the root reaches.
pub const MAX_GENERATED_OPERATIONS: usize = 2_000_000;

/// Steps run and evaluators scored in one tick, if every task ends in its first call.
pub const MAX_TICK_STEPS: u64 = 1_000_000;

/// Bytes of a name's text: Unreal stops a game at an `FName` of 1,024 characters.
pub const MAX_NAME_BYTES: usize = 1000;

/// Variants of an enum: what Unreal can reflect.
pub const MAX_VARIANTS: usize = 254;

/// Parameters of a task, and fields of a target list.
pub const MAX_MEMBERS: usize = 64;

/// Keys of one `keys` curve.
pub const MAX_CURVE_KEYS: usize = 4096;

/// Days in a constant duration.
pub const MAX_DAYS: u64 = 365;

/// Ticks in all of the tests.
pub const MAX_TEST_TICKS: u64 = 10_000_000;

/// Errors that one run reports, and likewise warnings.
pub const MAX_DIAGNOSTICS: usize = 100;

/// Events of one kind that a brain holds, and records that one evaluator bars.
pub const MAX_HELD: i32 = 32;

/// Sums and peeks at choices inside one another.
pub const MAX_SCORING_DEPTH: u8 = 100;

/// Places for an arm to run in. Arm `i` of every block in one such place shares one.
pub const MAX_STRANDS: usize = 256;

/// Steps and nodes looked at, in all, to see that no two arms of a block share one.
pub const MAX_ARM_VISITS: usize = 10_000_000;
