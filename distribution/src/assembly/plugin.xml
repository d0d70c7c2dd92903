<?xml version="1.0" encoding="UTF-8"?>
<!-- Confluent Hub's layout: one folder, which unzips into a worker's plugin.path. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>plugin</id>
  <formats>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>src/main/archive/manifest.json</source>
      <filtered>true</filtered>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>doc</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>NOTICE</include>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/**</include>
        <!-- The pages link to it. -->
        <include>config/**</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>src/main/archive/licenses</directory>
      <outputDirectory>doc/licenses</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../config</directory>
      <outputDirectory>etc</outputDirectory>
      <excludes>
        <exclude>compose/**</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../cli/src/main/resources/io/blob2sql/cli/demo/files/statements/main</directory>
      <outputDirectory>etc/samples</outputDirectory>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <scope>runtime</scope>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <!-- Only the compiler reads these annotations. -->
        <exclude>org.jspecify:jspecify</exclude>
        <!-- The worker supplies it. -->
        <exclude>org.slf4j:slf4j-api</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
