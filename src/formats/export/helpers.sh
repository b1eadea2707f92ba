
aws() { AWS_PAGER='' command aws --region "$region" "$@"; }
get() { aws dynamodb describe-table --table-name="$table" --query "Table | $1" --output text; }
holds() { answer=$(get "$1") || exit; [ "$answer" = True ]; }
settle() {
  while holds '[TableStatus, GlobalSecondaryIndexes[].[IndexStatus, WarmThroughput.Status][],
    WarmThroughput.Status, Replicas[].ReplicaStatus][] | contains(@, `"UPDATING"`) || contains(@, `"CREATING"`)'; do
    echo "Waiting for $table..."
    sleep 10
  done
}
update() { aws dynamodb update-table --table-name="$table" "$@" >/dev/null; settle; }
scaling() { aws application-autoscaling "$@" --service-namespace dynamodb >/dev/null; }
