# The counts of `proviso stats`, in one pass and constant memory: jq -nR -f counts.jq LOG
# An update is jq's costliest step, so lines are first counted by one key that joins their fields, and the tables are
# made from those counts at the end.
def without_indexes: split("[") | .[0] + (.[1:] | map("[*]" + split("]")[1]) | join(""));

def tables($n):
    . as [$contract, $version, $prompt, $model, $day, $attempt, $layer, $status, $fault, $outcome, $repairs]
    | ($status != "ok" and $status != "partial") as $failed
    | (($failed | not) and $repairs != []) as $repaired
    | ((["contract", $contract + " " + $version], ["prompt", $contract + " " + $prompt], ["model", $model], ["day", $day]
        | ., (select($failed) | .[0] += " failed"), (select($repaired) | .[0] += " repaired")),
       (select($repaired) | ["repair", $repairs[]]),
       (select($failed) | ["failure", $layer + " " + $status + " " + $fault]),
       (select($outcome)
        | ["calls", if $failed | not then $attempt | tostring elif $outcome == "fallback" then $outcome else "failed" end]))
    | [., $n];

reduce (inputs | fromjson? | select(.proviso_log == 1)) as $line ({};
    .[$line | [.contract, .version, .prompt_version, .model, .time[:10], .attempt, .layer, .status, .fault, .outcome,
               .repairs] | tojson] += 1
    | .input_tokens += $line.input_tokens
    | .output_tokens += $line.output_tokens
    | if $line.errors == [] then . else
        reduce ($line.errors | map((.path | without_indexes) + " " + .code + " " + .rule) | unique[]) as $error
            (.; .error[$line.contract + " " + $error] += 1)
      end)
| reduce (to_entries[] | select(.key | startswith("[")) | .value as $n | .key | fromjson | tables($n)) as [$path, $n]
    ({input_tokens, output_tokens, error}; setpath($path; getpath($path) + $n))
