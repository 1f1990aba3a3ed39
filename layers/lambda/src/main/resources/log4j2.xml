<?xml version="1.0" encoding="UTF-8"?>
<Configuration shutdownHook="disable">
  <Appenders>
    <Console name="Json" target="SYSTEM_OUT">
      <JsonTemplateLayout eventTemplateUri="classpath:LambdaJsonLayout.json"/>
    </Console>
  </Appenders>
  <Loggers>
    <!-- At debug level the SDK logs requests, which hold users' data. -->
    <Logger name="software.amazon.awssdk" level="WARN"/>
    <Logger name="waypost.access" level="${env:ACCESS_LOG_LEVEL:-WARN}">
      <!-- Priming's requests are nobody's. -->
      <ThreadContextMapFilter onMatch="DENY" onMismatch="NEUTRAL">
        <KeyValuePair key="made_up" value="true"/>
      </ThreadContextMapFilter>
    </Logger>
    <Root level="INFO">
      <AppenderRef ref="Json"/>
    </Root>
  </Loggers>
</Configuration>
