# expect_quota Read|Write UNITS
expect_quota() {
  local quota
  quota=$(aws dynamodb describe-limits --query "TableMax$1CapacityUnits" --output text)
  (( $2 <= quota )) || stop "$2 units are past the account's quota of $quota a table in $region. Ask AWS to raise it."
}
