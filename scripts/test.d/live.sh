# The features that make brains larger stay off in the workspace.
cargo test --locked -p usgraph --features record,reload,serde,trace --test features
cargo test --locked -p usgraph --features record,reload,serde,trace --doc
# A game that only traces has no compiler.
cargo check --locked -p usgraph --features trace
