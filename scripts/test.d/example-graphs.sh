# The examples' graphs, checked and tested as a game's own CI would.
cargo build --quiet --workspace --bin usl
usl=${CARGO_TARGET_DIR:-target}/debug/usl
graphs=(examples runtime/bevy/examples)
"$usl" fmt --check "${graphs[@]}"
"$usl" check --deny-warnings "${graphs[@]}"
"$usl" test "${graphs[@]}"
