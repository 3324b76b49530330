//! The crate's behaviour, through its public interface.

mod ageing;
mod bad_input;
mod examples;
mod mediator;
mod plain;
mod properties;
mod queries;
mod saves;
mod scenes;
