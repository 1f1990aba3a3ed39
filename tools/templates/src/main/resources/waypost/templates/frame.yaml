# Generated from infra/athena/ and tools/templates/src/main/resources/waypost/templates/frame.yaml.
# Change those, then run tools/templates/run.
AWSTemplateFormatVersion: '2010-09-09'
Description: Waypost's warehouse. Glue tables and views, Athena workgroups, named queries and a role for analysts.

Parameters:
  WarehouseBucket:
    Type: String
    Description: The name of the warehouse bucket.
  Name:
    Type: String
    Description: Starts the workgroups' names, which must be unique in the account and region.
  Database:
    Type: String
    Default: waypost
    AllowedPattern: '[a-z][a-z0-9_]{0,62}'
    Description: The Glue database, whose name must be unique in the account and region.
  AnalystScanLimitBytes:
    Type: Number
    Default: 1000000000000
    MinValue: 10000000
    Description: Athena stops an analyst's query once it has read this much.

Resources:
  GlueDatabase:
    Type: AWS::Glue::Database
    Properties:
      CatalogId: {Ref: AWS::AccountId}
      DatabaseInput:
        Name: {Ref: Database}
        Description: Waypost's clicks, links, campaigns and meter.

  FunctionsWorkGroup:
    Type: AWS::Athena::WorkGroup
    Properties:
      Name: {Fn::Sub: '${Name}-functions'}
      Description: The daily close and exports.
      RecursiveDeleteOption: true
      WorkGroupConfiguration:
        EnforceWorkGroupConfiguration: true
        PublishCloudWatchMetricsEnabled: true
        EngineVersion: {SelectedEngineVersion: Athena engine version 3}
        ResultConfiguration:
          OutputLocation: {Fn::Sub: 's3://${WarehouseBucket}/athena-results/waypost/'}
          EncryptionConfiguration: {EncryptionOption: SSE_S3}

  AnalystWorkGroup:
    Type: AWS::Athena::WorkGroup
    Properties:
      Name: {Fn::Sub: '${Name}-analysts'}
      Description: Analysts' queries, across all brands.
      RecursiveDeleteOption: true
      WorkGroupConfiguration:
        EnforceWorkGroupConfiguration: true
        PublishCloudWatchMetricsEnabled: true
        BytesScannedCutoffPerQuery: {Ref: AnalystScanLimitBytes}
        EngineVersion: {SelectedEngineVersion: Athena engine version 3}
        ResultConfiguration:
          OutputLocation: {Fn::Sub: 's3://${WarehouseBucket}/athena-results/analysts/'}
          EncryptionConfiguration: {EncryptionOption: SSE_S3}

  QueryPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Lets a function query Waypost's warehouse.
      PolicyDocument:
        Version: '2012-10-17'
        Statement:
          - Effect: Allow
            Action: [athena:StartQueryExecution, athena:GetQueryExecution, athena:StopQueryExecution]
            Resource:
              Fn::Sub: 'arn:${AWS::Partition}:athena:${AWS::Region}:${AWS::AccountId}:workgroup/${FunctionsWorkGroup}'
          - Effect: Allow
            Action: [s3:GetObject, s3:PutObject, s3:AbortMultipartUpload, s3:ListMultipartUploadParts]
            Resource: {Fn::Sub: 'arn:${AWS::Partition}:s3:::${WarehouseBucket}/athena-results/waypost/*'}
          # READING

  AnalystRole:
    Type: AWS::IAM::Role
    Properties:
      Description: Reads Waypost's warehouse through Athena, and writes nothing but query results and files to join.
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
          # Whoever the account's own policies allow to assume it.
          - Effect: Allow
            Action: sts:AssumeRole
            Principal:
              AWS: {Fn::Sub: 'arn:${AWS::Partition}:iam::${AWS::AccountId}:root'}
      Policies:
        - PolicyName: query
          PolicyDocument:
            Version: '2012-10-17'
            Statement:
              - Effect: Allow
                Action:
                  - athena:StartQueryExecution
                  - athena:StopQueryExecution
                  - athena:GetQueryExecution
                  - athena:BatchGetQueryExecution
                  - athena:ListQueryExecutions
                  - athena:GetQueryResults
                  - athena:GetQueryResultsStream
                  - athena:GetQueryRuntimeStatistics
                  - athena:GetWorkGroup
                  - athena:GetNamedQuery
                  - athena:BatchGetNamedQuery
                  - athena:ListNamedQueries
                Resource:
                  Fn::Sub: 'arn:${AWS::Partition}:athena:${AWS::Region}:${AWS::AccountId}:workgroup/${AnalystWorkGroup}'
              - Effect: Allow
                Action:
                  - athena:GetDataCatalog
                  - athena:ListDatabases
                  - athena:GetDatabase
                  - athena:ListTableMetadata
                  - athena:GetTableMetadata
                Resource:
                  Fn::Sub: 'arn:${AWS::Partition}:athena:${AWS::Region}:${AWS::AccountId}:datacatalog/AwsDataCatalog'
              # The console needs these two, and they take no resource.
              - Effect: Allow
                Action: [athena:ListWorkGroups, athena:ListDataCatalogs]
                Resource: '*'
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject, s3:AbortMultipartUpload, s3:ListMultipartUploadParts]
                Resource: {Fn::Sub: 'arn:${AWS::Partition}:s3:::${WarehouseBucket}/athena-results/analysts/*'}
              - Effect: Allow
                Action: s3:DeleteObject
                Resource: {Fn::Sub: 'arn:${AWS::Partition}:s3:::${WarehouseBucket}/athena-results/analysts/tables/*'}
              # READING

  # One table for every file, so that analysts need no right to change the catalog.
  AnalystRowsTable:
    Type: AWS::Glue::Table
    Properties:
      CatalogId: {Ref: AWS::AccountId}
      DatabaseName: {Ref: GlueDatabase}
      TableInput:
        Name: analyst_rows
        Description: The rows of the files that waypost sql --table joins, while their queries run.
        TableType: EXTERNAL_TABLE
        Parameters:
          EXTERNAL: 'TRUE'
          projection.enabled: 'true'
          projection.upload.type: injected
          storage.location.template: {Fn::Sub: 's3://${WarehouseBucket}/athena-results/analysts/tables/${!upload}/'}
        PartitionKeys:
          - {Name: upload, Type: 'string', Comment: 'The random name of one file'}
        StorageDescriptor:
          Location: {Fn::Sub: 's3://${WarehouseBucket}/athena-results/analysts/tables/'}
          InputFormat: org.apache.hadoop.mapred.TextInputFormat
          OutputFormat: org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat
          SerdeInfo: {SerializationLibrary: org.openx.data.jsonserde.JsonSerDe}
          Columns:
            - {Name: cells, Type: 'array<string>', Comment: 'The cells of one row'}

  # CATALOG

Outputs:
  Database:
    Value: {Ref: GlueDatabase}
  WorkGroup:
    Value: {Ref: FunctionsWorkGroup}
  AnalystWorkGroup:
    Value: {Ref: AnalystWorkGroup}
  AnalystRoleArn:
    Value: {Fn::GetAtt: [AnalystRole, Arn]}
  QueryPolicyArn:
    Value: {Ref: QueryPolicy}
