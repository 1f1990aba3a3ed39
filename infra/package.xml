<?xml version="1.0" encoding="UTF-8"?>
<!--
  Builds what the templates deploy. Maven calls one target for each module.
  A zip holds whole jars, so nothing is shaded, and it leaves out the jars of the layers beneath it.
-->
<project name="package">
  <dirname property="infra" file="${ant.file.package}"/>
  <property name="runtime.jars" location="${infra}/../layers/lambda/target/lambda-jars"/>
  <property name="back-office.jars" location="${infra}/../layers/services/target/lambda-jars"/>
  <property name="own.jars" location="${project.build.directory}/lambda-jars"/>

  <target name="waypost-lambda">
    <pack zip="runtime-layer" folder="java/lib"/>
  </target>

  <target name="waypost-services">
    <pack zip="back-office-layer" folder="java/lib">
      <fileset dir="${runtime.jars}"/>
    </pack>
  </target>

  <target name="waypost-redirect">
    <pack zip="function" folder="lib">
      <fileset dir="${runtime.jars}"/>
    </pack>
  </target>

  <target name="back-office-function">
    <pack zip="function" folder="lib">
      <fileset dir="${runtime.jars}"/>
      <fileset dir="${back-office.jars}"/>
    </pack>
  </target>
  <target name="waypost-create" depends="back-office-function"/>
  <target name="waypost-manage" depends="back-office-function"/>
  <target name="waypost-bulk" depends="back-office-function"/>
  <target name="waypost-rollup" depends="back-office-function"/>
  <target name="waypost-housekeeping" depends="back-office-function"/>

  <target name="waypost-textbook">
    <pack zip="function" folder="lib"/>
  </target>

  <!-- CloudFormation takes a CloudFront Function's code only inline. -->
  <target name="edge-functions">
    <script-text name="viewer-request"/>
    <script-text name="viewer-response"/>
    <script-text name="failover"/>
    <copy file="${infra}/edge-functions.yaml" todir="${project.build.directory}" encoding="UTF-8" overwrite="true">
      <filterset begintoken="          // @" endtoken=".js@" recurse="false">
        <filter token="viewer-request" value="${viewer-request}"/>
        <filter token="viewer-response" value="${viewer-response}"/>
        <filter token="failover" value="${failover}"/>
      </filterset>
    </copy>
  </target>

  <macrodef name="script-text">
    <attribute name="name"/>
    <sequential>
      <loadfile property="@{name}" srcFile="${infra}/edge/@{name}.js" encoding="UTF-8">
        <filterchain>
          <prefixlines prefix="          "/>
          <tokenfilter>
            <filetokenizer/>
            <replaceregex pattern="\n\z" replace=""/>
          </tokenfilter>
        </filterchain>
      </loadfile>
    </sequential>
  </macrodef>

  <macrodef name="pack">
    <attribute name="zip"/>
    <attribute name="folder"/>
    <element name="beneath" implicit="true" optional="true"/>
    <sequential>
      <pathconvert property="beneath.names" pathsep=",">
        <resources>
          <beneath/>
        </resources>
        <flattenmapper/>
      </pathconvert>
      <delete dir="${own.jars}"/>
      <delete file="${project.build.directory}/@{zip}.zip"/>
      <copy todir="${own.jars}" flatten="true">
        <file file="${project.build.directory}/${project.artifactId}-${project.version}.jar"/>
        <restrict>
          <path refid="maven.runtime.classpath"/>
          <name name="*.jar" xmlns="antlib:org.apache.tools.ant.types.resources.selectors"/>
        </restrict>
      </copy>
      <delete>
        <filelist dir="${own.jars}" files="${beneath.names},none"/>
      </delete>
      <!-- A fixed time and order make equal jars an equal zip, which is then not deployed again. -->
      <zip destfile="${project.build.directory}/@{zip}.zip" modificationtime="2026-01-01T00:00:00">
        <mappedresources>
          <sort>
            <fileset dir="${own.jars}"/>
          </sort>
          <globmapper from="*" to="@{folder}/*"/>
        </mappedresources>
      </zip>
    </sequential>
  </macrodef>
</project>
