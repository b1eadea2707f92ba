# choose RESOURCE DIMENSION: what the next lines are about.
choose() { chosen=$1$'\t'$2$'\t'; target=(--resource-id "$1" --scalable-dimension "$2"); }
# The chosen one's rows in a list, without their first two columns.
rows_in() { while IFS= read -r row; do [[ $row != "$chosen"* ]] || echo "${row#"$chosen"}"; done <<<"$1"; }

expect_not_suspended() {
  [[ $(rows_in "${targets:-}") != *True ]] || stop "auto scaling of ${target[1]} is suspended. Resume it first."
}

scaling_has_changed() {
  stop "auto scaling of ${target[1]} is no longer as the scenario's files said. Open new ones, and export again."
}
# is_among VALUE 'A|B'. With no A or B, any value will do.
is_among() { [[ -n $1 && "|${2:-$1}|" = *"|$1|"* ]]; }
# expect_bounds MINIMUMS MAXIMUMS
expect_bounds() {
  local min max
  read -r min max _ <<<"$(rows_in "${targets:-}")"
  if [ "$mode" != PROVISIONED ] || ! is_among "$min" "$1" || ! is_among "$max" "$2"; then scaling_has_changed; fi
}
expect_target() {
  local percent
  IFS=$'\t' read -r _ percent _ <<<"$(rows_in "${policies:-}")"
  is_among "${percent%.*}" "$1" || scaling_has_changed
}
expect_no_actions() { [ -z "$(rows_in "${actions:-}")" ] || scaling_has_changed; }

# Auto scaling that an on-demand table has is left over, and does not count.
was_scaled() { [ "${first_mode:-}" = PROVISIONED ] && [ -n "$(rows_in "${targets:-}")" ]; }

# track NAME CONFIGURATION. A target has room for one policy, so one that is there keeps its name.
# If it never scales in, it keeps that too.
track() {
  local name never_in configuration=$2
  IFS=$'\t' read -r name _ _ _ never_in <<<"$(rows_in "${policies:-}")"
  [ "$never_in" != True ] || configuration+=,DisableScaleIn=true
  scaling put-scaling-policy "${target[@]}" --policy-name="${name:-$1}" --policy-type TargetTrackingScaling \
    --target-tracking-scaling-policy-configuration "$configuration"
}

remove_actions_except() {
  local name
  while IFS=$'\t' read -r name _; do
    [[ -z $name || "/$(IFS=/; echo "${*:-}")/" = *"/$name/"* ]] ||
      scaling delete-scheduled-action "${target[@]}" --scheduled-action-name="$name"
  done <<<"$(rows_in "${actions:-}")"
}
