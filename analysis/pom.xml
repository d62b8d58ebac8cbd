<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.taillight</groupId>
    <artifactId>taillight-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>taillight-analysis</artifactId>
  <description>Stragglers and their causes, as pure functions of a job and a time.</description>

  <dependencies>
    <dependency>
      <groupId>dev.taillight</groupId>
      <artifactId>taillight-model</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>${jackson.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
