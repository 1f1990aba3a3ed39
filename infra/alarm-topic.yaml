AWSTemplateFormatVersion: "2010-09-09"
Description: Where Waypost's alarms in this region go

Parameters:
  AlarmEmail: {Type: String}

Conditions:
  HasEmail: !Not [!Equals [!Ref AlarmEmail, ""]]

Resources:
  Topic:
    Type: AWS::SNS::Topic

  Email:
    Type: AWS::SNS::Subscription
    Condition: HasEmail
    Properties: {TopicArn: !Ref Topic, Protocol: email, Endpoint: !Ref AlarmEmail}

Outputs:
  Arn: {Value: !Ref Topic}
