# The editor's front end, and the browser that its tests drive.
need chromium chromium
web=tools/editor/web
if ! cmp -s $web/package-lock.json $web/node_modules/.installed; then
    npm ci --prefix $web --ignore-scripts --loglevel error
    cp $web/package-lock.json $web/node_modules/.installed
fi
