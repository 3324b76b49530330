cargo test --locked --workspace --features usgraph/rayon
