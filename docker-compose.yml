# blob2sql on one machine, with sample files. The profiles are postgres, mysql and sqlserver.
# docs/deployment.md has the addresses, and says what of this file was run.
#
#   ./mvnw package -DskipTests
#   docker compose --profile postgres up --detach
name: blob2sql

x-password: &password ${BLOB2SQL_DB_PASSWORD:-Local-only-1}

x-storage: &storage
  # Every Azurite has this account and key.
  AZURE_STORAGE_CONNECTION_STRING: DefaultEndpointsProtocol=http;AccountName=devstoreaccount1;AccountKey=Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6IFsuFq2UVErCz4I6tq/K1SZFPTOtr/KBHBeksoGMGw==;BlobEndpoint=http://azurite:10000/devstoreaccount1
  AZURE_STORAGE_CONTAINER: statements

x-setup: &setup
  image: &azurite mcr.microsoft.com/azure-storage/azurite:3.38.0
  command: [node, /etc/blob2sql/compose/setup.mjs]
  volumes:
    - ./config:/etc/blob2sql:ro
    - ./cli/src/main/resources/io/blob2sql/cli/demo/files/statements/main:/samples:ro

x-setup-environment: &setup-environment
  <<: *storage
  CONNECT_URL: http://connect:8083
  SAMPLES: /samples

services:
  kafka:
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INTERNAL://:19092,HOST://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INTERNAL://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INTERNAL:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    ports:
      - 127.0.0.1:9092:9092
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "kafka:19092"]
      interval: 10s
      timeout: 15s
      retries: 12

  connect:
    # Kafka's image has an older Java than the plugin needs.
    image: blob2sql-connect:4.4.0
    pull_policy: build
    build:
      context: ./config/compose
      dockerfile_inline: |
        FROM apache/kafka:4.4.0
        COPY --from=eclipse-temurin:25-jre-alpine /opt/java/openjdk /opt/java/25
        ENV JAVA_HOME=/opt/java/25
    depends_on:
      kafka: {condition: service_healthy}
      azurite: {condition: service_healthy}
    working_dir: /tmp
    command:
      - sh
      - -ec
      - |
        rm -rf plugins
        mkdir plugins
        unzip -q /archive/blob2sql-0.1.0.zip -d plugins
        cat /opt/kafka/config/connect-distributed.properties /etc/blob2sql/worker.properties > worker.properties
        echo bootstrap.servers=kafka:19092 >> worker.properties
        echo listeners=http://:8083 >> worker.properties
        exec /opt/kafka/bin/connect-distributed.sh worker.properties
    environment:
      <<: *storage
      KAFKA_HEAP_OPTS: -Xmx512m
      BLOB2SQL_ALLOWED_PATHS: /etc/blob2sql
      BLOB2SQL_DB_PASSWORD: *password
    volumes:
      # The short syntax would create a missing path as root, where Maven could then not write.
      - type: bind
        source: ./distribution/target/blob2sql-0.1.0.zip
        target: /archive/blob2sql-0.1.0.zip
        read_only: true
        bind: {create_host_path: false}
      - ./config:/etc/blob2sql:ro
    ports:
      - 127.0.0.1:8083:8083
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8083/health"]
      interval: 5s
      timeout: 15s
      retries: 24

  kafka-ui:
    image: kafbat/kafka-ui:v1.5.0
    depends_on:
      connect: {condition: service_healthy}
    environment:
      KAFKA_CLUSTERS_0_NAME: blob2sql
      KAFKA_CLUSTERS_0_BOOTSTRAPSERVERS: kafka:19092
      KAFKA_CLUSTERS_0_KAFKACONNECT_0_NAME: connect
      KAFKA_CLUSTERS_0_KAFKACONNECT_0_ADDRESS: http://connect:8083
      GITHUB_RELEASE_INFO_ENABLED: "false"
    ports:
      - 127.0.0.1:8080:8080
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/actuator/health"]
      interval: 5s
      retries: 24

  azurite:
    image: *azurite
    command: azurite-blob --blobHost 0.0.0.0 --location /data --disableTelemetry --skipApiVersionCheck
    ports:
      - 127.0.0.1:10000:10000
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "10000"]
      interval: 2s
      retries: 30

  postgres:
    profiles: [postgres]
    image: postgres:15.19
    environment:
      POSTGRES_DB: finance
      POSTGRES_USER: blob2sql
      POSTGRES_PASSWORD: *password
    ports:
      - 127.0.0.1:5432:5432
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=blob2sql, --dbname=finance]
      interval: 2s
      retries: 30

  mysql:
    profiles: [mysql]
    image: mysql:8.4.11
    command: [mysqld, --local-infile=ON]
    environment:
      MYSQL_DATABASE: finance
      MYSQL_USER: blob2sql
      MYSQL_PASSWORD: *password
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
    ports:
      - 127.0.0.1:3306:3306
    healthcheck:
      # By TCP, since the server that sets up the database answers only on its socket.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1]
      interval: 2s
      retries: 60

  # This profile accepts Microsoft's licence for the Developer edition, which is not for production.
  sqlserver:
    profiles: [sqlserver]
    image: mcr.microsoft.com/mssql/server:2022-CU20-ubuntu-22.04
    platform: linux/amd64
    environment:
      ACCEPT_EULA: "Y"
      MSSQL_SA_PASSWORD: *password
      SQLCMDPASSWORD: *password
    ports:
      - 127.0.0.1:1433:1433
    healthcheck:
      # The check also creates the database, so that healthy means ready for the sink.
      test: [CMD, /opt/mssql-tools18/bin/sqlcmd, -C, -b, -U, sa, -Q, "IF DB_ID('finance') IS NULL CREATE DATABASE finance"]
      interval: 5s
      retries: 36

  setup-postgres:
    <<: *setup
    profiles: [postgres]
    depends_on:
      connect: {condition: service_healthy}
      postgres: {condition: service_healthy}
    environment:
      <<: *setup-environment
      PROFILE: postgres
      DB_URL: jdbc:postgresql://postgres:5432/finance
      DB_USER: blob2sql

  setup-mysql:
    <<: *setup
    profiles: [mysql]
    depends_on:
      connect: {condition: service_healthy}
      mysql: {condition: service_healthy}
    environment:
      <<: *setup-environment
      PROFILE: mysql
      DB_URL: jdbc:mysql://mysql:3306/finance
      DB_USER: blob2sql

  setup-sqlserver:
    <<: *setup
    profiles: [sqlserver]
    depends_on:
      connect: {condition: service_healthy}
      sqlserver: {condition: service_healthy}
    environment:
      <<: *setup-environment
      PROFILE: sqlserver
      DB_URL: jdbc:sqlserver://sqlserver:1433;databaseName=finance;trustServerCertificate=true
      DB_USER: sa
