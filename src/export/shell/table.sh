aws() { TZ=UTC AWS_PAGER='' command aws --region "$region" "$@"; }
stop() { echo "Nothing was changed: $*" >&2; exit 1; }
change() { if [ -n "${DRY_RUN:-}" ]; then echo "Would run: aws --region $region$(printf ' %q' "$@")"; else aws "$@" >/dev/null; fi; }
update() { change dynamodb update-table --table-name="$table" "$@"; [ -n "${DRY_RUN:-}" ] || settle; }
scaling() { change application-autoscaling "$@" --service-namespace dynamodb; }

# Reads a line about the table, then a row for it and for each GSI. The table's own row is named "-".
look() {
  rows=$(aws dynamodb describe-table --table-name="$table" --output text --query 'Table | [
    [[[TableStatus, GlobalSecondaryIndexes[].[IndexStatus, WarmThroughput.Status][], WarmThroughput.Status,
        Replicas[].ReplicaStatus][] | contains(@, `"UPDATING"`) || contains(@, `"CREATING"`),
      TableStatus, BillingModeSummary.BillingMode || `"PROVISIONED"`, TableClassSummary.TableClass || `"STANDARD"`,
      length(VectorIndexes || `[]`), join(`","`, sort(GlobalSecondaryIndexes[].IndexName || `[]`)) || `"-"`,
      join(`","`, sort(Replicas[?RegionName != `"'"$region"'"`].RegionName || `[]`)) || `"-"`]],
    [[@], GlobalSecondaryIndexes][].[IndexName || `"-"`, ProvisionedThroughput.ReadCapacityUnits,
      ProvisionedThroughput.WriteCapacityUnits, OnDemandThroughput.MaxReadRequestUnits,
      OnDemandThroughput.MaxWriteRequestUnits, WarmThroughput.ReadUnitsPerSecond, WarmThroughput.WriteUnitsPerSecond,
      ProvisionedThroughput.NumberOfDecreasesToday || `0`, ProvisionedThroughput.LastDecreaseDateTime]]')
  read -r busy status mode class vector_indexes gsis replicas <<<"$rows"
  rows=${rows#*$'\n'}
}
next_row() { read -r name reads writes max_reads max_writes warm_reads warm_writes decreases last_decrease; }
find_row() { while next_row; do [ "$name" != "$1" ] || return 0; done <<<"$rows"; return 1; }
title() { if [ "$1" = - ]; then echo "the table"; else echo "the GSI $1"; fi; }

# DynamoDB refuses a change while another is under way.
settle() { look; while [ "$busy" = True ]; do echo "Waiting for $table..."; sleep 10; look; done; }
