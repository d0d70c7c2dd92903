package io.blob2sql.testing.servers;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A database of any kind. Each call opens its own connection, so it outlives an outage. */
public record TestDatabase(String url, String user, String password) {

  public Connection connect() {
    try {
      // MariaDB's driver, which the project bundles, answers only to its own scheme.
      return DriverManager.getConnection(
          url.startsWith("jdbc:mysql:")
              ? url.replace("jdbc:mysql:", "jdbc:mariadb:")
                  + "?sslMode=disable&allowPublicKeyRetrieval=true"
              : url,
          user,
          password);
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot connect to " + url, e);
    }
  }

  /** The sink's settings for it. */
  public Map<String, String> sinkSettings() {
    return Map.of("connection.url", url, "connection.user", user, "connection.password", password);
  }

  /** The number in the query's only cell. */
  public long count(String sql) {
    return Long.parseLong(requireNonNull(scalar(sql)));
  }

  public void execute(String sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw failed(sql, e);
    }
  }

  /** Every row, with each cell as the driver's {@code getString} gives it. */
  public List<List<@Nullable String>> query(String sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      int width = result.getMetaData().getColumnCount();
      List<List<@Nullable String>> rows = new ArrayList<>();
      while (result.next()) {
        List<@Nullable String> row = new ArrayList<>(width);
        for (int column = 1; column <= width; column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw failed(sql, e);
    }
  }

  /** Each row with its cells joined by bars. */
  public List<String> rows(String sql) {
    return query(sql).stream()
        .map(row -> row.stream().map(String::valueOf).collect(joining("|")))
        .toList();
  }

  /** The query's only cell, or null if it gives no row. Several cells are an error. */
  public @Nullable String scalar(String sql) {
    List<List<@Nullable String>> rows = query(sql);
    if (rows.isEmpty()) {
      return null;
    }
    if (rows.size() > 1 || rows.get(0).size() > 1) {
      throw new IllegalStateException("Expected one cell from " + sql + " but got " + rows);
    }
    return rows.get(0).get(0);
  }

  private static IllegalStateException failed(String sql, SQLException cause) {
    return new IllegalStateException(sql + " failed: " + cause.getMessage(), cause);
  }

  @Override
  public String toString() {
    return url;
  }
}
