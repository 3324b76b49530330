cargo clippy --locked -p usgraph --features reload,serde,trace --all-targets -- -D warnings
