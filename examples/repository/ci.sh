#!/bin/sh
# What a contract repository runs on each pull request. The Markdown on standard output is for a comment on it.
set -eu
cd "$(dirname "$0")"
proviso=${PROVISO:-proviso}

"$proviso" lock --check contracts >&2

for folder in contracts/*/; do
    newest=$(printf '%s\n' "$folder"[0-9]*.yaml | sort -V | tail -n 1)
    before=$(printf '%s\n' "$folder"[0-9]*.yaml | sort -V | tail -n 2 | head -n 1)
    if [ "$before" != "$newest" ]; then
        "$proviso" diff --markdown "$before" "$newest"
    fi
done
