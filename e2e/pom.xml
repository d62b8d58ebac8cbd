<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.taillight</groupId>
    <artifactId>taillight-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>taillight-e2e</artifactId>
  <description>Tests of the whole: real commands, executor processes and a browser.</description>

  <dependencies>
    <dependency>
      <groupId>dev.taillight</groupId>
      <artifactId>taillight-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.taillight</groupId>
      <artifactId>taillight-cluster-spark</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.taillight</groupId>
      <artifactId>taillight-examples</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
