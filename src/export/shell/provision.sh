# provision NAME READS WRITES...: one call, so that DynamoDB takes all of it or none.
# It leaves out a capacity that would not change, since DynamoDB refuses that.
provision() {
  local options=() indexes=() units
  [ "$mode" = PROVISIONED ] || options=(--billing-mode PROVISIONED)
  while [ $# -gt 0 ]; do
    find_row "$1"
    units="ReadCapacityUnits=$2,WriteCapacityUnits=$3"
    if [ "$mode $reads $writes" = "PROVISIONED $2 $3" ]; then :
    elif [ "$1" = - ]; then options+=(--provisioned-throughput "$units")
    else indexes+=("Update={IndexName=$1,ProvisionedThroughput={$units}}"); fi
    shift 3
  done
  [ ${#indexes[@]} = 0 ] || options+=(--global-secondary-index-updates "${indexes[@]}")
  [ ${#options[@]} = 0 ] || update "${options[@]}"
}
