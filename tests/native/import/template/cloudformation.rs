use dynamodb_capacity::calc::TableClass;

use super::*;

/// A table whose read capacity is on line 7, and any further sections.
fn with_reads(reads: &str, sections: &str) -> String {
    format!(
        "Resources:
  Orders:
    Type: AWS::DynamoDB::Table
    Properties:
      ProvisionedThroughput:
        WriteCapacityUnits: 1
        ReadCapacityUnits: {reads}
      KeySchema: [{{AttributeName: id, KeyType: HASH}}]
      AttributeDefinitions: [{{AttributeName: id, AttributeType: S}}]
{sections}"
    )
}

#[test]
fn defaults_are_taken_and_named_and_what_no_figure_needs_is_not_asked() {
    let Applied { scenario, notes, .. } = applied(&[STACK], &[]);
    assert_is_orders(&scenario);
    assert_contains(&notes.join(" "), "defaults are used for Stage = “prod” and Writes = “20”.");
}

#[test]
fn a_default_can_be_changed() {
    let mut draft = draft(&[STACK]);
    draft.set_parameter("Stage", "test").finished();
    assert_eq!(choice_ids(&open_questions(&draft)[0]), ["dev", "prod"]);
    let scenario = answered(draft, &["dev"]).apply(&blank(), Progress::UNSEEN).finished().unwrap().scenario;
    assert_eq!((&*scenario.table.name, scenario.table.class), ("orders-dev", TableClass::InfrequentAccess));
    assert_eq!((capacity(&scenario), scenario.policy.write.live.max), ((Some(1), Some(20)), None));
    assert_eq!(scenario.table.indexes, []);
}

#[test]
fn a_parameter_without_a_default_is_asked_for() {
    let open = STACK.replace("    Default: 20\n", "");
    let [question] = &open_questions(&draft(&[&open]))[..] else { panic!() };
    assert_eq!((question.topic, &*question.subject), (QuestionTopic::Parameter, "file1, line 8: Writes"));
    assert_is_orders(&applied(&[&open], &["20"]).scenario);
    assert_contains(&error(&[&open], &["lots"]), "file1, line 31: This must be a whole number of units");
}

#[test]
fn open_figures_are_asked_for_together() {
    let open = with_reads("!Ref R", "Parameters: {R: {Type: Number}, W: {Type: Number}}");
    assert_eq!(open_parameters(&draft(&[&open.replace("Units: 1", "Units: !Ref W")])), ["R", "W"]);
}

#[test]
fn the_cdks_table_has_its_scaling_and_no_name() {
    let Applied { scenario, notes, .. } = applied(&[CDK], &[]);
    let Live { capacity, min, max, target, .. } = scenario.policy.read.live;
    assert_eq!([capacity, min, max, target], [30, 3, 90, 75].map(Some));
    assert_eq!(scenario.table.name, "");
    assert_contains(&notes.join(" "), "leaves the name of OrdersA9B65338 open");
}

#[test]
fn the_cdks_replicas_are_read() {
    let replica = r#""Resources": {"West": {"Type": "Custom::DynamoDBReplica",
        "Properties": {"TableName": {"Ref": "OrdersA9B65338"}, "Region": "us-west-2"}},"#;
    let table = applied(&[&CDK.replace(r#""Resources": {"#, replica)], &[]).scenario.table;
    assert_eq!(table.regions().map(|region| &region.code).collect::<Vec<_>>(), ["us-east-1", "us-west-2"]);
}

#[test]
fn functions_are_worked_out() {
    let sections = "Parameters:
  Sizes: {Type: CommaDelimitedList, Default: '4, 12'}
  Open: {Type: String}
Mappings: {Reads: {us-east-1: {Peak: 12}}}
Conditions:
  Never: !And [!Equals [!Ref Open, a], !Equals [a, b]]
  Always: {'Fn::Or': [{Condition: Never}, {'Fn::Equals': [True, 'true']}]}";
    for reads in [
        "!Select [1, !Ref Sizes]",
        "!Select [0, !Split ['-', 12-5]]",
        "!Sub ['${tens}2', {tens: 1}]",
        "{'Fn::If': [Never, !Ref Open, 12]}",
        "!If [Always, 12, 0]",
        "!FindInMap [Reads, !Ref 'AWS::Region', Peak]",
        "!FindInMap [Reads, mars, Peak, DefaultValue: 12]",
    ] {
        let scenario = over(&typed("region=us-east-1"), &[&with_reads(reads, sections)], &[]).scenario;
        assert_eq!(capacity(&scenario).0, Some(12), "{reads}");
    }
}

#[test]
fn a_value_from_outside_the_template_is_asked_for() {
    let stored = "Parameters: {Stored: {Type: 'AWS::SSM::Parameter::Value<String>', Default: '5'}}";
    for (reads, name) in [
        ("!ImportValue shop-reads", "shop-reads"),
        ("'{{resolve:ssm:reads}}'", "{{resolve:ssm:reads}}"),
        ("!GetAtt Sizer.Reads", "Sizer.Reads"),
        ("!Ref Stored", "Stored"),
    ] {
        let template = with_reads(reads, stored);
        assert_eq!(open_parameters(&draft(&[&template])), [name]);
        assert_eq!(capacity(&applied(&[&template], &["9"]).scenario).0, Some(9));
    }
}

#[test]
fn what_cannot_be_read_is_named_with_its_line() {
    for (reads, words) in [
        ("!Length [a]", "line 7: The calculator cannot work out this Fn::Length."),
        ("!FindInMap [Sizes, a, b]", "line 7: There is no “Sizes” to look up"),
        ("2.5", "line 7: This must be a whole number of units, up to 100 million, but it is “2.5”."),
        ("0", "line 7: This must be at least 1"),
        ("!Ref AWS::NoValue", "line 7: The template does not give the read capacity"),
        ("a: b", "line 7: This is not valid YAML"),
        ("1\n        ReadCapacityUnits: 2", "line 8: “ReadCapacityUnits” is defined twice"),
    ] {
        assert_contains(&error(&[&with_reads(reads, "")], &[]), words);
    }
    assert_contains(&error(&[&CDK.replace("90,", "90")], &[]), "line 16: This is not valid JSON");
    assert_contains(&error(&[&CDK.replace("90,", "2,")], &[]), "line 15: AWS would refuse this");
    assert_contains(
        &error(&["Resources:\n  Queue:\n    Type: AWS::SQS::Queue"], &[]),
        "make no DynamoDB table",
    );
    let looped = "Resources:\n  Fn::ForEach::Tables: [Id, [A, B], {'${Id}': {Type: AWS::DynamoDB::Table}}]";
    assert_contains(&error(&[looped], &[]), "line 2: The calculator cannot work out Fn::ForEach");
}

#[test]
fn a_simple_table_is_on_demand_unless_it_has_a_capacity_and_several_are_a_choice() {
    let sam = "Transform: AWS::Serverless-2016-10-31
Resources:
  Carts:
    Type: AWS::Serverless::SimpleTable
  Orders:
    Type: AWS::Serverless::SimpleTable
    Properties:
      TableName: orders
      PrimaryKey: {Name: number, Type: Number}
      ProvisionedThroughput: {ReadCapacityUnits: 4, WriteCapacityUnits: 3}";
    assert_eq!(choice_ids(&open_questions(&draft(&[sam]))[0]), ["Carts", "orders"]);
    let carts = applied(&[sam], &["Carts"]).scenario.table;
    assert_eq!((carts.current, &*carts.keys.partition[0].name), (Some(Current::OnDemand), "id"));
    let orders = applied(&[sam], &["orders"]).scenario;
    assert_eq!(
        (capacity(&orders), orders.table.keys.partition[0].kind),
        ((Some(4), Some(3)), KeyType::Number)
    );
}

#[test]
fn a_global_table_is_read_in_the_scenarios_region_or_asks_for_one() {
    let global = "Resources:
  Orders:
    Type: AWS::DynamoDB::GlobalTable
    Properties:
      KeySchema: [{AttributeName: id, KeyType: HASH}]
      AttributeDefinitions: [{AttributeName: id, AttributeType: S}]
      WriteProvisionedThroughputSettings:
        WriteCapacityAutoScalingSettings:
          {MinCapacity: 5, MaxCapacity: 50, TargetTrackingScalingPolicyConfiguration: {TargetValue: 70}}
      Replicas:
        - {Region: eu-west-1, ReadProvisionedThroughputSettings: {ReadCapacityUnits: 11}}
        - {Region: us-west-2, ReadProvisionedThroughputSettings: {ReadCapacityUnits: 22}}";
    let oregon = over(&typed("region=us-west-2"), &[global], &[]).scenario;
    assert_eq!((capacity(&oregon), &*oregon.table.replicas[0].code), ((Some(22), Some(5)), "eu-west-1"));
    let ireland = over(&typed("region=us-east-1"), &[global], &["eu-west-1"]).scenario;
    assert_eq!((capacity(&ireland).0, &*ireland.table.region.code), (Some(11), "eu-west-1"));
}
