#!/bin/sh
# Double-click to install and start voicegame on a Mac.
here=$(dirname "$0")
PATH="$PATH:/opt/homebrew/bin:/usr/local/bin"
export VOICEGAME_LAUNCHER=1

fail() {
    echo "$1 Press Return to close."
    say "$1 Press Return to close."
    read -r _
    exit "$2"
}

for name in python3.13 python3.12 python3.11 python3.15 python3.14 python3; do
    python=$(command -v "$name") || continue
    # Apple's own python3 is too old, and asking it opens a dialog about developer tools.
    [ "$python" = /usr/bin/python3 ] && continue
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue
    "$python" "$here/run.py" "$@"
    status=$?
    case $status in 0 | 130) exit 0 ;; esac
    fail "The game stopped with an error, which is in this window." "$status"
done
fail "The game needs Python. Install it from python.org, then open this file again." 2
