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

  <artifactId>waypost-bulk</artifactId>
  <description>Runs campaign jobs, imports and exports.</description>

  <dependencies>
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
      <groupId>com.carrotsearch</groupId>
      <artifactId>hppc</artifactId>
      <version>0.10.0</version>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel</artifactId>
    </dependency>
    <dependency>
      <groupId>waypost</groupId>
      <artifactId>waypost-kit</artifactId>
      <scope>test</scope>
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
