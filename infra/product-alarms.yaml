AWSTemplateFormatVersion: "2010-09-09"
Description: Alarms on Waypost's own metrics. What to do about each is in docs/operations.md.

Parameters:
  Name: {Type: String}
  AlarmTopicArn: {Type: String}

Resources:
  JobsStalled:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A bulk job has stopped making progress.
      Namespace: !Sub Waypost/${Name}
      MetricName: JobsStalled
      Dimensions: [{Name: Service, Value: !Ref Name}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopicArn]

  LostClicksPercent:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A closed day had clicks that one of the two logs lacked.
      Namespace: !Sub Waypost/${Name}
      MetricName: LostClicksPercent
      Dimensions: [{Name: Service, Value: !Ref Name}]
      Statistic: Maximum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0.05
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopicArn]

  ClickDriftPercent:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A closed day's final count is far from its live count.
      Namespace: !Sub Waypost/${Name}
      MetricName: ClickDriftPercent
      Dimensions: [{Name: Service, Value: !Ref Name}]
      Statistic: Maximum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0.5
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopicArn]

  DaysOverdue:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The daily close is behind.
      Namespace: !Sub Waypost/${Name}
      MetricName: DaysOverdue
      Dimensions: [{Name: Service, Value: !Ref Name}]
      Statistic: Maximum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopicArn]

  FeedDelaySeconds:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The click feed is over ten minutes behind.
      Namespace: !Sub Waypost/${Name}
      MetricName: FeedDelaySeconds
      Dimensions: [{Name: Service, Value: !Ref Name}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 600
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopicArn]
