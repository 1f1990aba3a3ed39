<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>waypost</groupId>
    <artifactId>waypost</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>waypost-templates</artifactId>
  <description>Generates the templates that are not written by hand, and the source of the console's types.</description>

  <dependencies>
    <dependency>
      <groupId>waypost</groupId>
      <artifactId>waypost-clicks</artifactId>
    </dependency>
    <dependency>
      <groupId>waypost</groupId>
      <artifactId>waypost-embedded</artifactId>
    </dependency>
    <dependency>
      <groupId>waypost</groupId>
      <artifactId>waypost-local</artifactId>
    </dependency>
    <dependency>
      <groupId>waypost</groupId>
      <artifactId>waypost-kit</artifactId>
    </dependency>
  </dependencies>
</project>
