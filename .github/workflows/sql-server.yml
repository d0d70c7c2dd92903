name: SQL Server

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  contract:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {version: 2019, snapshot: "OFF"}
          # Azure SQL has READ_COMMITTED_SNAPSHOT on.
          - {version: 2022, snapshot: "ON"}
    services:
      sqlserver:
        image: mcr.microsoft.com/mssql/server:${{ matrix.version }}-latest
        env:
          ACCEPT_EULA: "Y"
          MSSQL_SA_PASSWORD: Scratch-server-1
        ports:
          - 127.0.0.1:1433:1433
        options: >-
          --health-cmd "/opt/mssql-tools18/bin/sqlcmd -C -b -U sa -P Scratch-server-1 -Q 'SELECT 1'"
          --health-interval 5s
          --health-retries 36
    env:
      # With this set, a server that cannot be reached fails the tests. Without it they would skip.
      BLOB2SQL_TEST_SQLSERVER_URL: >-
        jdbc:sqlserver://127.0.0.1:1433;databaseName=blob2sql_test;user=sa;password=Scratch-server-1;trustServerCertificate=true
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - name: Create the database
        env:
          SERVER: ${{ job.services.sqlserver.id }}
          SNAPSHOT: ${{ matrix.snapshot }}
        run: |
          sql() { docker exec "$SERVER" /opt/mssql-tools18/bin/sqlcmd -C -b -U sa -P Scratch-server-1 -Q "$1"; }
          sql "CREATE DATABASE blob2sql_test"
          sql "ALTER DATABASE blob2sql_test SET READ_COMMITTED_SNAPSHOT $SNAPSHOT"
      - name: Run the contract suite and the recipes
        run: >-
          ./mvnw --batch-mode --no-transfer-progress verify -pl distribution -am
          -Dtest='TransactSqlTest,BulkRowsTest' -Dsurefire.failIfNoSpecifiedTests=false
          -Dit.test='SqlServerIT*,DialectContract*,RecipesIT' -Dfailsafe.failIfNoSpecifiedTests=false
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: reports-${{ matrix.version }}
          path: "*/target/failsafe-reports"
