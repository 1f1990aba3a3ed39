<?xml version="1.0" encoding="UTF-8"?>
<!-- Plain lines on standard error, for a person to read. WAYPOST_LOG=info shows more.
     The waypost command checks that variable, and passes the level on in the property. -->
<Configuration shutdownHook="disable">
  <Appenders>
    <Console name="Console" target="SYSTEM_ERR">
      <PatternLayout pattern="%d{ISO8601} %-5level %logger{1}: %encode{%message}{CRLF}%n"/>
    </Console>
  </Appenders>
  <Loggers>
    <Root level="${sys:waypost.log:-${env:WAYPOST_LOG:-warn}}">
      <AppenderRef ref="Console"/>
    </Root>
  </Loggers>
</Configuration>
