# A real llama.cpp server with a small chat model, for the commands that need one.
source scripts/common.bash

llama_model=$peers/SmolLM2-135M-Instruct-Q8_0.gguf

# Installs llama.cpp and the model, unless that was done.
need_llama() {
    need_packages curl
    need_conda llama 'llama.cpp=9222=cpu*'
    [[ ! -f $llama_model ]] || return 0
    need_python gguf huggingface_hub
    HF_HUB_DISABLE_PROGRESS_BARS=1 python3 -B tests/support/to_gguf.py "$llama_model"
}

# start_llama [OPTION...] serves the model on a free loopback port until stop_llama, which is also the EXIT trap.
# It exports LLAMA_URL, such as http://127.0.0.1:40123, and LLAMA_LOG.
start_llama() {
    need_llama
    local port
    port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
    LLAMA_URL=http://127.0.0.1:$port
    LLAMA_LOG=$(mktemp)
    export LLAMA_URL LLAMA_LOG
    "$peers/llama/bin/llama-server" --model "$llama_model" --host 127.0.0.1 --port "$port" --ctx-size 4096 \
        --parallel 1 --threads "${LLAMA_THREADS:-1}" --no-warmup --no-webui "$@" >"$LLAMA_LOG" 2>&1 &
    llama_pid=$!
    trap stop_llama EXIT
    local deadline=$((SECONDS + 120))
    until curl --silent --fail --noproxy '*' --max-time 5 --output /dev/null "$LLAMA_URL/health"; do
        if ! kill -0 "$llama_pid" 2>/dev/null || ((SECONDS > deadline)); then
            echo "llama-server did not start:" >&2
            tail -n 20 "$LLAMA_LOG" >&2
            return 1
        fi
        sleep 0.2
    done
}

stop_llama() {
    [[ -n ${llama_pid:-} ]] || return 0
    kill "$llama_pid" 2>/dev/null || true
    wait "$llama_pid" || true
    rm -f "$LLAMA_LOG"
    llama_pid=
}
