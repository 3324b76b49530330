# The JavaScript and CSS of the example games' pages.
cd examples
tools=../tools/editor/web
$tools/node_modules/.bin/eslint --max-warnings 0 .
$tools/node_modules/.bin/prettier --config $tools/.prettierrc.json --log-level warn --check '*/{page,tests}/*.{js,mjs,css}'
