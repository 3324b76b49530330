cargo clippy --locked -p usgraph --features record,reload,serde,trace --all-targets -- -D warnings
