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

  <artifactId>waypost-housekeeping</artifactId>
  <description>Runs scheduled and queued background work.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.httpcomponents.client5</groupId>
      <artifactId>httpclient5</artifactId>
    </dependency>
    <dependency>
      <groupId>waypost</groupId>
      <artifactId>waypost-lambda</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>waypost</groupId>
      <artifactId>waypost-management</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>waypost</groupId>
      <artifactId>waypost-clicks</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>waypost</groupId>
      <artifactId>waypost-services</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>waypost</groupId>
      <artifactId>waypost-kit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dnsjava</groupId>
      <artifactId>dnsjava</artifactId>
      <version>3.7.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
