show_table() {
  echo "Before any change, $table in $region is $mode, of class $class. Reads, then writes:"
  while next_row; do
    echo "  $(title "$name"): capacity $reads, $writes; on-demand maximum $max_reads, $max_writes;" \
      "warm throughput $warm_reads, $warm_writes"
  done <<<"$rows"
}

# expect_table GSIS REPLICAS
expect_table() {
  local remedy="Open its description in the calculator, and export again."
  [ "$status" = ACTIVE ] || stop "$table is $status."
  [ "$gsis" = "$1" ] || stop "$table has the GSIs [${gsis#-}], and the scenario has [${1#-}]. $remedy"
  [ "$replicas" = "$2" ] || stop "$table has the replicas [${replicas#-}], and the scenario has [${2#-}]. $remedy"
}

expect_mode() {
  [ "$mode" = "$1" ] || stop "$table is $mode, and the scenario has it as $1 today. Open its description, and export again."
}

expect_no_vector_index() { [ "$vector_indexes" = 0 ] || stop "$table has a vector index, so it must stay on-demand."; }

begin_changes() {
  first_mode=$mode
  trap '[ $? = 0 ] || echo "Stopped at the error above. Earlier steps stand. Mend the cause, and run this again." >&2' EXIT
}
