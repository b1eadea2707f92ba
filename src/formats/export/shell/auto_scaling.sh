# choose RESOURCE DIMENSION: what the next lines are about.
choose() { chosen=$1$'\t'$2$'\t'; target=(--resource-id "$1" --scalable-dimension "$2"); }
# The chosen one's rows in a list, without their first two columns.
rows_in() { while IFS= read -r row; do [[ $row != "$chosen"* ]] || echo "${row#"$chosen"}"; done <<<"$1"; }

expect_not_suspended() {
  [[ $(rows_in "${targets:-}") != *True ]] || stop "auto scaling of ${target[1]} is suspended. Resume it first."
}

# expect_scaled [MINIMUM MAXIMUM]
expect_scaled() {
  [[ $mode = PROVISIONED && $(rows_in "${targets:-}") = ${1:-*}$'\t'${2:-*}$'\t'* ]] ||
    stop "auto scaling of ${target[1]} is no longer as the scenario's files said. Open new ones, and export again."
}

# track NAME CONFIGURATION. A target has room for one policy, so one that is there keeps its name.
track() {
  local name
  IFS=$'\t' read -r name _ <<<"$(rows_in "${policies:-}")"
  scaling put-scaling-policy "${target[@]}" --policy-name="${name:-$1}" --policy-type TargetTrackingScaling \
    --target-tracking-scaling-policy-configuration "$2"
}

remove_actions_except() {
  local name
  while IFS=$'\t' read -r name _; do
    [[ -z $name || "/$(IFS=/; echo "$*")/" = *"/$name/"* ]] ||
      scaling delete-scheduled-action "${target[@]}" --scheduled-action-name="$name"
  done <<<"$(rows_in "${actions:-}")"
}
