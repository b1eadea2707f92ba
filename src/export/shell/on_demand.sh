# set_throughput NAME OPTION KEY VALUES
set_throughput() {
  if [ "$1" = - ]; then update "$2" "$4"; else update --global-secondary-index-updates "Update={IndexName=$1,$3={$4}}"; fi
}

# set_maximum NAME Read|Write UNITS. -1 removes it.
set_maximum() {
  find_row "$1"
  local now=$max_reads
  [ "$2" = Read ] || now=$max_writes
  [ "${now/None/-1}" = "$3" ] || set_throughput "$1" --on-demand-throughput OnDemandThroughput "Max$2RequestUnits=$3"
}

# raise_warm NAME READS WRITES. It is never lowered, and 0 leaves a side as it is.
raise_warm() {
  find_row "$1"
  local units=
  (( $2 <= ${warm_reads/None/0} )) || units=,ReadUnitsPerSecond=$2
  (( $3 <= ${warm_writes/None/0} )) || units+=,WriteUnitsPerSecond=$3
  [ -z "$units" ] || set_throughput "$1" --warm-throughput WarmThroughput "${units#,}"
}
