AWSTemplateFormatVersion: "2010-09-09"
Description: Delivers one distribution's standard logs to Waypost. AWS takes these resources only in us-east-1.

Parameters:
  Name: {Type: String}
  DistributionId: {Type: String}
  RawLogsBucket: {Type: String}

Resources:
  Source:
    Type: AWS::Logs::DeliverySource
    Properties:
      Name: !Ref Name
      LogType: ACCESS_LOGS
      ResourceArn: !Sub arn:aws:cloudfront::${AWS::AccountId}:distribution/${DistributionId}

  Destination:
    Type: AWS::Logs::DeliveryDestination
    Properties:
      Name: !Ref Name
      OutputFormat: json
      DestinationResourceArn: !Sub arn:aws:s3:::${RawLogsBucket}/standard

  Delivery:
    Type: AWS::Logs::Delivery
    Properties:
      DeliverySourceName: !Ref Source
      DeliveryDestinationArn: !GetAtt Destination.Arn
      S3SuffixPath: "{distributionid}/{yyyy}/{MM}/{dd}/{HH}"
      RecordFields:
        - timestamp(ms)
        - c-ip
        - sc-status
        - cs-method
        - cs-protocol
        - x-host-header
        - cs-uri-stem
        - x-edge-request-id
        - cs(User-Agent)
        - cs(Referer)
        - x-edge-result-type
        - c-country
        - asn
        - viewer-request-log-data
        - viewer-response-log-data
