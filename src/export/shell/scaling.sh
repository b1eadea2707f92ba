list_scaling() {
  aws application-autoscaling "describe-$1" --service-namespace dynamodb --output text \
    --query "$2[?starts_with(join('', [ResourceId, '/']), 'table/$table/')].[ResourceId, ScalableDimension, $3]"
}
look_at_scaling() {
  local tracking=TargetTrackingScalingPolicyConfiguration
  targets=$(list_scaling scalable-targets ScalableTargets \
    'MinCapacity, MaxCapacity, SuspendedState.DynamicScalingOutSuspended || SuspendedState.ScheduledScalingSuspended || `false`')
  policies=$(list_scaling scaling-policies ScalingPolicies \
    "PolicyName, $tracking.TargetValue, $tracking.ScaleInCooldown, $tracking.ScaleOutCooldown, $tracking.DisableScaleIn")
  actions=$(list_scaling scheduled-actions ScheduledActions \
    'ScheduledActionName, Schedule, Timezone, ScalableTargetAction.MinCapacity, ScalableTargetAction.MaxCapacity')
}
show_scaling() {
  look_at_scaling
  printf '%s\n' "Scalable targets in $region (minimum, maximum, scale-out or schedule suspended):" "${targets:-none}" \
    "Policies (name, target, cooldowns in and out, scale-in off):" "${policies:-none}" \
    "Scheduled actions (name, schedule, time zone, minimum, maximum):" "${actions:-none}"
}
