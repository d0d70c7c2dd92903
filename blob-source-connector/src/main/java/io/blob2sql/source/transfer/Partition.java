package io.blob2sql.source.transfer;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A source partition that remembers its hash, which Connect asks of every unstored one at each
 * poll.
 */
final class Partition extends AbstractMap<String, String> {
  private final Map<String, String> fields;
  private final int hash;

  Partition(Map<String, String> fields) {
    this.fields = Collections.unmodifiableMap(fields);
    hash = fields.hashCode();
  }

  @Override
  public Set<Entry<String, String>> entrySet() {
    return fields.entrySet();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return fields.equals(other);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
