# expect_before TIME, in UTC. Later, the sale's minimum would never be set, and the usual one could replace it.
expect_before() {
  local now
  now=$(date -u +%Y%m%d%H%M%S)
  (( now < ${1//[!0-9]/} )) || stop "the one-off action at $1 UTC is in the past. Check the date of the sale, and export again."
}
