//! Checks `.usl` graphs and compiles them.
