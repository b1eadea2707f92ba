# expect_decreases NAME READS WRITES...: after a UTC day's first four, a decrease waits an hour for the last.
expect_decreases() {
  local last minutes
  while [ $# -gt 0 ]; do
    find_row "$1"
    if [ "$mode" = PROVISIONED ] && (( decreases >= 4 && ($2 < reads || $3 < writes) )); then
      case $last_decrease in
        *T*) last=$(( 10#${last_decrease:11:2} * 3600 + 10#${last_decrease:14:2} * 60 + 10#${last_decrease:17:2} )) ;;
        *) last=$(( ${last_decrease%.*} % 86400 )) ;;
      esac
      minutes=$(( (last + 3660 - $(date +%s) % 86400) / 60 ))
      (( minutes <= 0 )) || stop "$(title "$1") has had $decreases decreases today. AWS allows another in $minutes minutes."
    fi
    shift 3
  done
}
