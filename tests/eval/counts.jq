# The counts of `proviso stats`, in one pass and constant memory: jq -nR -f counts.jq LOG
def without_indexes: split("[") | .[0] + (.[1:] | map("[*]" + split("]")[1]) | join(""));

# The counters that a line adds one to, each as "TABLE\tKEY".
def counters:
    (.status != "ok" and .status != "partial") as $failed
    | (($failed | not) and .repairs != []) as $repaired
    | (["contract", .contract + " " + .version], ["prompt", .contract + " " + .prompt_version], ["model", .model],
       ["day", .time[:10]]
       | .[0] + (if $failed then "\t", " failed\t" elif $repaired then "\t", " repaired\t" else "\t" end) + .[1]),
      if .errors == [] then empty else
          "error\t" + .contract + " " + (.errors | map((.path | without_indexes) + " " + .code + " " + .rule) | unique[])
      end,
      if $repaired then "repair\t" + .repairs[] else empty end,
      if $failed then "failure\t" + .layer + " " + .status + " " + .fault else "calls\t\(.attempt)" end,
      if $failed and .outcome then "calls\t" + if .outcome == "fallback" then .outcome else "failed" end else empty end;

# One flat object and setpath are the quickest way to count that we found.
reduce (inputs | fromjson? | select(.proviso_log == 1)
        | ["input_tokens", .input_tokens], ["output_tokens", .output_tokens], (counters | [., 1])) as $add
    ({}; setpath([$add[0]]; .[$add[0]] + $add[1]))
| reduce to_entries[] as $count ({}; setpath($count.key | split("\t"); $count.value))
