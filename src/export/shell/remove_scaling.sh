# DynamoDB keeps auto scaling through a change of mode. A target takes its policy and schedule with it.
remove_scaling() {
  while read -r id dimension _; do
    [ -z "$id" ] || scaling deregister-scalable-target --resource-id "$id" --scalable-dimension "$dimension"
  done <<<"$targets"
}
