<?xml version="1.0" encoding="utf-8"?>
<!-- Lets scripts/android-java.sh resolve the test libraries without Gradle. It passes the versions. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
    <modelVersion>4.0.0</modelVersion>
    <groupId>com.hitthedonut</groupId>
    <artifactId>test-libraries</artifactId>
    <version>0</version>
    <packaging>pom</packaging>
    <dependencies>
        <dependency>
            <groupId>junit</groupId>
            <artifactId>junit</artifactId>
            <version>${junitVersion}</version>
        </dependency>
        <dependency>
            <groupId>org.robolectric</groupId>
            <artifactId>robolectric</artifactId>
            <version>${robolectricVersion}</version>
        </dependency>
    </dependencies>
</project>
