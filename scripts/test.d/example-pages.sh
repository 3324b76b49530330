# The replay viewer and the space game's cockpit, in a real browser.
cargo build --workspace --bins --examples
node --test --test-concurrency=1 examples/*/tests/*.test.mjs
