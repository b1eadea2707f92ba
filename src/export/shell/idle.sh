# expect_idle NAME Read|Write: one unit would have carried every hour of the last two weeks.
expect_idle() {
  local dimensions=("Name=TableName,Value=$table") now is_used
  [ "$1" = - ] || dimensions+=("Name=GlobalSecondaryIndexName,Value=$1")
  now=$(date +%s)
  is_used=$(aws cloudwatch get-metric-statistics --namespace AWS/DynamoDB --metric-name "Consumed$2CapacityUnits" \
    --dimensions "${dimensions[@]}" --start-time $((now - 14 * 86400)) --end-time "$now" --period 3600 \
    --statistics Sum --query 'max(Datapoints[].Sum) > `3600`' --output text)
  [ "$is_used" != True ] ||
    stop "$(title "$1") consumes $2 units, and the scenario gives it none. Add that traffic, or set its capacity."
}
