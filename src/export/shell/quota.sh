# expect_quota Table|Account Read|Write UNITS
expect_quota() {
  local name=$1Max$2CapacityUnits quota
  quota=$(aws dynamodb describe-limits --query "$name" --output text)
  (( $3 <= quota )) || stop "$3 units are past the quota of $quota in $region ($name). Ask AWS to raise it."
}
