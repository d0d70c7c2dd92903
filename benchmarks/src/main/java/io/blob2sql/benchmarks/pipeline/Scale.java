package io.blob2sql.benchmarks.pipeline;

import com.sun.tools.attach.VirtualMachine;
import io.blob2sql.testing.Folders;
import io.blob2sql.testing.workloads.Workload;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** Each workload at its own size and at ten times that, with the worker's live heap. */
final class Scale {
  private static final int JSON_ROWS_IN_200_MB = 1_000_000;

  private final Bench bench;

  Scale(Bench bench) {
    this.bench = bench;
  }

  void timeAll() throws Exception {
    bench.warmUp();
    for (String name : List.of("channels", "orders", "statements", "new keys", "large", "JSON")) {
      for (int scale : Bench.wants(name) ? List.of(1, 10) : List.<Integer>of()) {
        Path folder = bench.newFolder();
        if (name.equals("JSON")) {
          Shape shape = Shape.JSON.resized(1, scale * JSON_ROWS_IN_200_MB);
          time(shape.label(shape.write(folder)), shape.load(bench, folder));
        } else {
          boolean upserts = name.equals("new keys");
          Workload workload =
              Workload.generate(upserts ? "statements" : name, Bench.SEED + scale, scale, folder);
          Load load = Load.of(bench, workload);
          time(
              "%s x%d: %,d MB".formatted(name, scale, workload.bytes() / 1_000_000),
              upserts ? load.with("mapping", Features.withKeys(workload)) : load);
        }
        Folders.delete(folder);
      }
    }
  }

  /** A full collection every two seconds shows what is live, and is part of the time. */
  @SuppressWarnings("BanJNDI") // The address is that of the worker which this run started.
  private void time(String label, Load load) throws Exception {
    VirtualMachine worker = VirtualMachine.attach(String.valueOf(bench.worker.pid()));
    ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
    try (JMXConnector jmx =
        JMXConnectorFactory.connect(new JMXServiceURL(worker.startLocalManagementAgent()))) {
      MemoryMXBean memory =
          ManagementFactory.newPlatformMXBeanProxy(
              jmx.getMBeanServerConnection(),
              ManagementFactory.MEMORY_MXBEAN_NAME,
              MemoryMXBean.class);
      AtomicLong most = new AtomicLong();
      Future<?> sampling =
          sampler.scheduleWithFixedDelay(
              () -> {
                memory.gc();
                most.accumulateAndGet(memory.getHeapMemoryUsage().getUsed(), Math::max);
              },
              0,
              2,
              TimeUnit.SECONDS);
      load.time(label, bench.timer.once(), 0);
      if (!sampling.cancel(false)) {
        sampling.get();
      }
      System.out.printf(Locale.ROOT, "  most live heap: %d MB%n", most.get() >> 20);
    } finally {
      sampler.shutdown();
      worker.detach();
    }
  }
}
