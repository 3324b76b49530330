# The editor in headless Chromium, against the real `usl` and a real game.
cargo build --locked -p usgraph-cli -p usgraph-editor --features usgraph-editor/example-game --bin usl --example guards
npm test --prefix tools/editor/web
