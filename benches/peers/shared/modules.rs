// The modules that both programs have.

#[macro_use]
#[path = "harness.rs"]
mod harness;
#[allow(dead_code)]
#[path = "../../graphs/src/measure.rs"]
mod measure;
#[path = "ours.rs"]
mod ours;
#[allow(dead_code)]
#[path = "../../graphs/src/plain.rs"]
mod plain;
#[path = "real.rs"]
mod real;
