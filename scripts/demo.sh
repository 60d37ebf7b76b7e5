#!/usr/bin/env bash
# compile a contract, build a C program, and decode good and bad replies
source scripts/common.bash

show() {
    printf '\n$ %s\n' "${*//"$PWD/"/}"
    "$@"
}

build_proviso
demo=$build/demo
show cat examples/triage/ticket.yaml
show "$build/proviso" compile examples/triage/ticket.yaml -o "$demo"
show "$build/proviso" runtime -o "$demo"
show cc -O2 -I"$demo" "$demo"/*.c examples/triage/main.c -o "$demo/triage"
show "$demo/triage"
