#!/usr/bin/env bash
# run examples/evaluation against a small model under llama-server; arguments go to `proviso eval`
source scripts/llama.bash

build_proviso
# shellcheck disable=SC2119 # the server needs no options
start_llama
status=0
"$build/proviso" eval examples/evaluation/suite.yaml --provider llama.cpp --url "$LLAMA_URL/v1" \
    --model SmolLM2-135M-Instruct --max-tokens 100 --settings '{"temperature":0}' "$@" || status=$?

# So small a model fails some cases, and that is a result. Only a run that could not be made is a fault.
((status <= 1))
