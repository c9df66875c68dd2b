#!/usr/bin/env bash
# Runs the named benchmarks, or all of them. README.md explains each figure.
cd "$(dirname "$0")" || exit
status=0
(($#)) || set -- forecast reactions unreleased journey tuning verdicts counting open players forest learning explain screen project
for name; do
    printf '\n== %s\n' "$name"
    bash "$name.sh" || status=1
done
exit "$status"
