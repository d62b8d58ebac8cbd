<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property name="pattern" value="%p %c [%t] %X{order} %m%n%ex"/>
  <turboFilter class="ch.qos.logback.classic.turbo.MarkerFilter">
    <Marker>AUDIT</Marker>
    <OnMatch>ACCEPT</OnMatch>
  </turboFilter>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>${pattern}</pattern></encoder>
  </appender>
  <appender name="main" class="ch.qos.logback.core.FileAppender">
    <file>${logs}/main.log</file>
    <encoder><pattern>${pattern}</pattern></encoder>
  </appender>
  <appender name="apart" class="ch.qos.logback.core.FileAppender">
    <file>${logs}/apart.log</file>
    <encoder><pattern>${pattern}</pattern></encoder>
  </appender>
  <appender name="filtered" class="ch.qos.logback.core.FileAppender">
    <filter class="ch.qos.logback.classic.filter.LevelFilter">
      <level>DEBUG</level>
      <onMatch>ACCEPT</onMatch>
    </filter>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>WARN</level></filter>
    <file>${logs}/filtered.log</file>
    <encoder><pattern>${pattern}</pattern></encoder>
  </appender>
  <appender name="queued" class="ch.qos.logback.core.FileAppender">
    <file>${logs}/queued.log</file>
    <encoder><pattern>${pattern}</pattern></encoder>
  </appender>
  <appender name="queue" class="ch.qos.logback.classic.AsyncAppender">
    <appender-ref ref="queued"/>
  </appender>
  <logger name="app.apart" additivity="false"><appender-ref ref="apart"/></logger>
  <logger name="app.filtered"><appender-ref ref="filtered"/></logger>
  <logger name="app.silenced" level="ERROR"/>
  <logger name="app.async" additivity="false"><appender-ref ref="queue"/></logger>
  <root level="INFO">
    <appender-ref ref="main"/>
    <appender-ref ref="console"/>
  </root>
</configuration>
