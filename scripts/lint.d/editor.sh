# Types, lints and format of the editor's front end, and that its committed bundle was built from this source.
npm run check --prefix tools/editor/web
