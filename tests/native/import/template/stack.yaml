AWSTemplateFormatVersion: "2010-09-09"
Parameters:
  Stage:
    Type: String
    Default: prod
    AllowedValues: [dev, prod]
  Writes:
    Type: Number
    Default: 20
  Owner:
    Type: String
Mappings:
  Sizes:
    dev: {Reads: 1}
    prod: {Reads: 30}
Conditions:
  IsProd: !Equals [!Ref Stage, prod]
  IsDev: !Not [!Condition IsProd]
Resources:
  Orders:
    Type: AWS::DynamoDB::Table
    Properties:
      TableName: !Sub orders-${Stage}
      TableClass: !If [IsDev, STANDARD_INFREQUENT_ACCESS, !Ref AWS::NoValue]
      AttributeDefinitions:
        - {AttributeName: id, AttributeType: S}
        - {AttributeName: day, AttributeType: N}
      KeySchema:
        - {AttributeName: id, KeyType: HASH}
      ProvisionedThroughput: &capacity
        ReadCapacityUnits: !FindInMap [Sizes, !Ref Stage, Reads]
        WriteCapacityUnits: !Ref Writes
      GlobalSecondaryIndexes:
        - !If
          - IsProd
          - IndexName: by-day
            KeySchema:
              - {AttributeName: day, KeyType: HASH}
            Projection: {ProjectionType: KEYS_ONLY}
            ProvisionedThroughput:
              <<: *capacity
              ReadCapacityUnits: 7
          - !Ref AWS::NoValue
      PointInTimeRecoverySpecification:
        PointInTimeRecoveryEnabled: true
      Tags:
        - {Key: owner, Value: !Ref Owner}
  WriteTarget:
    Type: AWS::ApplicationAutoScaling::ScalableTarget
    Condition: IsProd
    Properties:
      ServiceNamespace: dynamodb
      ResourceId: !Join [/, [table, !Ref Orders]]
      ScalableDimension: dynamodb:table:WriteCapacityUnits
      RoleARN: !GetAtt Role.Arn
      MinCapacity: !Ref Writes
      MaxCapacity: 400
      ScheduledActions:
        - ScheduledActionName: morning
          Schedule: cron(30 8 ? * MON-FRI *)
          ScalableTargetAction: {MinCapacity: 100}
  WritePolicy:
    Type: AWS::ApplicationAutoScaling::ScalingPolicy
    Condition: IsProd
    Properties:
      PolicyType: TargetTrackingScaling
      ScalingTargetId: !Ref WriteTarget
      TargetTrackingScalingPolicyConfiguration:
        TargetValue: 60.0
        ScaleInCooldown: 120
  ServiceTarget:
    Type: AWS::ApplicationAutoScaling::ScalableTarget
    Properties:
      ServiceNamespace: ecs
      ResourceId: !Sub service/${Cluster}/${Service.Name}
      ScalableDimension: ecs:service:DesiredCount
      MinCapacity: !ImportValue tasks
      MaxCapacity: 9
  ServicePolicy:
    Type: AWS::ApplicationAutoScaling::ScalingPolicy
    Properties:
      PolicyType: StepScaling
      ScalingTargetId: !GetAtt ServiceTarget.Id
