# The VS Code extension packages by its one command, and highlights as it should.
npm run --silent --prefix tools/vscode package
npm test --silent --prefix tools/vscode
