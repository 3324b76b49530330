# The test blocks of the space game's graphs.
cargo build --quiet --workspace --bin usl
"${CARGO_TARGET_DIR:-target}/debug/usl" test examples/space/ai
