provider "aws" {
  region = "eu-west-1"
}

locals {
  is_prod = var.stage == "prod"
  tables = {
    orders = { reads = 10 * 3, indexes = [{ name = "by-day", key = "day" }] }
    carts  = { reads = 2, indexes = [] }
  }
}

resource "aws_dynamodb_table" "shop" {
  for_each       = local.tables
  name           = "${each.key}-${var.stage}"
  read_capacity  = local.is_prod ? each.value.reads : 1
  write_capacity = var.writes
  hash_key       = "id"
  tags           = { owner = data.aws_caller_identity.me.arn }

  dynamic "attribute" {
    for_each = toset(concat(["id"], each.value.indexes[*].key))
    content {
      name = attribute.key
      type = attribute.value == "day" ? "N" : "S"
    }
  }

  dynamic "global_secondary_index" {
    for_each = each.value.indexes
    iterator = index
    content {
      name            = index.value.name
      hash_key        = index.value.key
      projection_type = lookup(index.value, "projection", "KEYS_ONLY")
      read_capacity   = try(index.value.reads, 7)
      write_capacity  = var.writes
    }
  }

  point_in_time_recovery {
    enabled = local.is_prod
  }
}

resource "aws_appautoscaling_target" "writes" {
  count              = local.is_prod ? 1 : 0
  service_namespace  = "dynamodb"
  resource_id        = "table/${aws_dynamodb_table.shop["orders"].name}"
  scalable_dimension = "dynamodb:table:WriteCapacityUnits"
  min_capacity       = var.writes
  max_capacity       = var.scaling.max
}

resource "aws_appautoscaling_policy" "writes" {
  count              = length(aws_appautoscaling_target.writes)
  name               = "writes"
  policy_type        = "TargetTrackingScaling"
  service_namespace  = aws_appautoscaling_target.writes[count.index].service_namespace
  resource_id        = aws_appautoscaling_target.writes[count.index].resource_id
  scalable_dimension = aws_appautoscaling_target.writes[count.index].scalable_dimension

  target_tracking_scaling_policy_configuration {
    target_value      = var.scaling.target
    scale_in_cooldown = 120
  }
}

resource "aws_appautoscaling_scheduled_action" "morning" {
  count              = local.is_prod ? 1 : 0
  name               = "morning"
  service_namespace  = "dynamodb"
  resource_id        = one(aws_appautoscaling_target.writes[*].resource_id)
  scalable_dimension = "dynamodb:table:WriteCapacityUnits"
  schedule           = format("cron(%d %d ? * MON-FRI *)", 30, 8)

  scalable_target_action {
    min_capacity = 100
  }
}
