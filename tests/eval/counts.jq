# The counts of `proviso stats`, in one pass and constant memory: jq -nR -f counts.jq LOG
def without_indexes: split("[") | .[0] + (.[1:] | map("[*]" + split("]")[1]) | join(""));

# Each counter that a line adds to, and by how much.
def additions:
    (.status != "ok" and .status != "partial") as $failed
    | (($failed | not) and .repairs != []) as $repaired
    | [["input_tokens"], .input_tokens], [["output_tokens"], .output_tokens],
      [(["contract", .contract + " " + .version], ["prompt", .contract + " " + .prompt_version], ["model", .model],
        ["day", .time[:10]]
        | ., if $failed then [.[0] + " failed", .[1]] elif $repaired then [.[0] + " repaired", .[1]] else empty end),
       if .errors == [] then empty else
           ["error", .contract + " " + (.errors | map((.path | without_indexes) + " " + .code + " " + .rule) | unique[])]
       end,
       if $repaired then .repairs[] | ["repair", .] else empty end,
       if $failed then ["failure", .layer + " " + .status + " " + .fault] else ["calls", (.attempt | tostring)] end,
       if $failed and .outcome then ["calls", if .outcome == "fallback" then .outcome else "failed" end] else empty end
       | [., 1]][];

# setpath changes the counts in place, where += would copy them.
reduce (inputs | fromjson? | select(.proviso_log == 1) | additions) as [$path, $n]
    ({}; setpath($path; getpath($path) + $n))
