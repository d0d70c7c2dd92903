package io.blob2sql.sink.dialect;

import io.blob2sql.sink.dialect.h2.H2Vendor;
import io.blob2sql.sink.dialect.mysql.MySqlVendor;
import io.blob2sql.sink.dialect.postgresql.PostgresVendor;
import io.blob2sql.sink.dialect.sqlserver.SqlServerVendor;
import io.blob2sql.sink.sql.Dialect;
import io.blob2sql.sink.sql.Login;
import io.blob2sql.sink.sql.Vendor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;

/** The databases that the sink knows. */
public final class Vendors {
  private static final List<Vendor> ALL =
      List.of(new SqlServerVendor(), new MySqlVendor(), new PostgresVendor(), new H2Vendor());

  private Vendors() {}

  public static Vendor forUrl(String url) {
    return ALL.stream()
        .filter(vendor -> vendor.accepts(url))
        .findFirst()
        .orElseThrow(() ->
            new ConfigException(
                Login.URL
                    + " must start with jdbc:sqlserver:, jdbc:mysql:, jdbc:mariadb:, jdbc:postgresql: or jdbc:h2:."));
  }

  /** Every dialect by its name, for use without a connection. */
  public static Map<String, Dialect> dialects() {
    Map<String, Dialect> dialects = new LinkedHashMap<>();
    ALL.forEach(vendor ->
        vendor.dialects().forEach(named -> dialects.put(named.getKey(), named.getValue())));
    return dialects;
  }
}
