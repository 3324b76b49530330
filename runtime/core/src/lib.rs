//! What generated code runs on.
#![no_std]
