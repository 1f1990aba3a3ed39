AWSTemplateFormatVersion: "2010-09-09"
Description: Puts one region's redirect API behind the two names that CloudFront tries in turn

Parameters:
  ApiId: {Type: String}
  Stage: {Type: String}
  OriginDomainName: {Type: String}
  OriginZoneId: {Type: String}
  SecondFor: {Type: String}

Conditions:
  IsSecond: !Not [!Equals [!Ref SecondFor, ""]]

Resources:
  Certificate:
    Type: AWS::CertificateManager::Certificate
    Properties:
      DomainName: !Sub "*.${OriginDomainName}"
      ValidationMethod: DNS
      DomainValidationOptions: [{DomainName: !Sub "*.${OriginDomainName}", HostedZoneId: !Ref OriginZoneId}]

  HealthCheck:
    Type: AWS::Route53::HealthCheck
    Properties:
      HealthCheckConfig:
        Type: HTTPS
        FullyQualifiedDomainName: !Sub ${ApiId}.execute-api.${AWS::Region}.amazonaws.com
        ResourcePath: /.well-known/waypost-health
        RequestInterval: 10
        FailureThreshold: 3
        Regions: [us-west-2, eu-west-1, ap-southeast-1]

  Nearest:
    Type: AWS::ApiGatewayV2::DomainName
    Properties:
      DomainName: !Sub nearest.${OriginDomainName}
      DomainNameConfigurations: [{CertificateArn: !Ref Certificate, EndpointType: REGIONAL, SecurityPolicy: TLS_1_2}]

  NearestMapping:
    Type: AWS::ApiGatewayV2::ApiMapping
    Properties: {DomainName: !Ref Nearest, ApiId: !Ref ApiId, Stage: !Ref Stage}

  NearestRecord:
    Type: AWS::Route53::RecordSet
    DependsOn: NearestMapping
    Properties:
      HostedZoneId: !Ref OriginZoneId
      Name: !Ref Nearest
      Type: A
      SetIdentifier: !Ref AWS::Region
      Region: !Ref AWS::Region
      HealthCheckId: !Ref HealthCheck
      AliasTarget: {DNSName: !GetAtt Nearest.RegionalDomainName, HostedZoneId: !GetAtt Nearest.RegionalHostedZoneId}

  # This record is listed under another region's latency, so an edge's second choice is never its first again.
  Second:
    Type: AWS::ApiGatewayV2::DomainName
    Condition: IsSecond
    Properties:
      DomainName: !Sub second.${OriginDomainName}
      DomainNameConfigurations: [{CertificateArn: !Ref Certificate, EndpointType: REGIONAL, SecurityPolicy: TLS_1_2}]

  SecondMapping:
    Type: AWS::ApiGatewayV2::ApiMapping
    Condition: IsSecond
    Properties: {DomainName: !Ref Second, ApiId: !Ref ApiId, Stage: !Ref Stage}

  SecondRecord:
    Type: AWS::Route53::RecordSet
    Condition: IsSecond
    DependsOn: SecondMapping
    Properties:
      HostedZoneId: !Ref OriginZoneId
      Name: !Ref Second
      Type: A
      SetIdentifier: !Ref AWS::Region
      Region: !Ref SecondFor
      HealthCheckId: !Ref HealthCheck
      AliasTarget: {DNSName: !GetAtt Second.RegionalDomainName, HostedZoneId: !GetAtt Second.RegionalHostedZoneId}
