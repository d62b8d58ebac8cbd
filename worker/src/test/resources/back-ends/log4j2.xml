<?xml version="1.0" encoding="UTF-8"?>
<Configuration>
  <Properties>
    <Property name="pattern">%p %c [%t] %X{order} %m%n%ex</Property>
  </Properties>
  <MarkerFilter marker="AUDIT" onMatch="ACCEPT" onMismatch="NEUTRAL"/>
  <Appenders>
    <Console name="console"><PatternLayout pattern="${pattern}"/></Console>
    <Console name="following" follow="true"><PatternLayout pattern="${pattern}"/></Console>
    <File name="main" fileName="${sys:logs}/main.log"><PatternLayout pattern="${pattern}"/></File>
    <File name="apart" fileName="${sys:logs}/apart.log"><PatternLayout pattern="${pattern}"/></File>
    <File name="queued" fileName="${sys:logs}/queued.log"><PatternLayout pattern="${pattern}"/></File>
    <File name="ring" fileName="${sys:logs}/ring.log"><PatternLayout pattern="${pattern}"/></File>
    <Async name="queue"><AppenderRef ref="queued"/></Async>
  </Appenders>
  <Loggers>
    <Logger name="app.apart" level="info" additivity="false"><AppenderRef ref="apart"/></Logger>
    <Logger name="app.filtered" level="info">
      <Filters>
        <StringMatchFilter text="secret" onMatch="DENY" onMismatch="NEUTRAL"/>
        <ThresholdFilter level="trace" onMatch="ACCEPT"/>
      </Filters>
    </Logger>
    <Logger name="app.silenced" level="error"/>
    <AsyncLogger name="app.async" level="info" additivity="false">
      <AppenderRef ref="ring"/>
      <AppenderRef ref="queue"/>
    </AsyncLogger>
    <Root level="info">
      <AppenderRef ref="main"/>
      <AppenderRef ref="console"/>
      <AppenderRef ref="following"/>
    </Root>
  </Loggers>
</Configuration>
