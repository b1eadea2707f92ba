# Remove earlier auto scaling, with its policies and schedules. DynamoDB keeps it through a change of mode.
aws application-autoscaling describe-scalable-targets --service-namespace dynamodb --output text --query \
  "ScalableTargets[?starts_with(join('', [ResourceId, '/']), 'table/$table/')].[ResourceId, ScalableDimension]" |
  while read -r id dimension; do
    scaling deregister-scalable-target --resource-id "$id" --scalable-dimension "$dimension"
  done
