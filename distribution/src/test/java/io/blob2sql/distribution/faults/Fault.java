package io.blob2sql.distribution.faults;

import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.kafka.Worker;
import io.blob2sql.testing.servers.MySqlServer;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.StorageRelay;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** What can go wrong. Each begins while files are on their way, and has ended when it returns. */
enum Fault {
  WORKER_KILLED(2) {
    @Override
    void inject(Round round) throws Exception {
      Worker worker = round.anyOf(round.rig.workers);
      round.stir();
      worker.kill();
      worker.start();
    }
  },

  /** It wakes with its records, and maybe a transaction, after its tasks have gone to the other. */
  WORKER_FROZEN(1) {
    @Override
    void inject(Round round) throws Exception {
      int index = round.random.nextInt(2);
      Worker worker = round.rig.workers.get(index);
      Worker other = round.rig.workers.get(1 - index);
      round.stir();
      worker.freeze();
      try {
        // By the log, since Connect's statuses can stay out of date after an outage.
        int logged = other.log().length();
        Thread.sleep(SESSION_MILLIS);
        round.awaitThat(
            "the other worker to take over",
            () -> other.log().indexOf("Finished starting connectors and tasks", logged) >= 0);
        round.pause(3_000);
      } finally {
        worker.thaw();
      }
    }
  },

  SOURCE_TASKS_CHANGED(1) {
    @Override
    void inject(Round round) throws Exception {
      changeTasks(round, round.first.source);
      round.stir();
      round.rig.insist(api -> round.first.startSource());
    }
  },

  SINK_TASKS_CHANGED(2) {
    @Override
    void inject(Round round) throws Exception {
      Pipeline sink = round.anyOf(round.sinks).pipeline();
      changeTasks(round, sink.sink);
      round.stir();
      round.rig.insist(api -> sink.startSink());
    }
  },

  BROKER_KILLED(1) {
    @Override
    void inject(Round round) throws Exception {
      round.stir();
      round.rig.broker.kill();
      round.rig.broker.run();
    }
  },

  POSTGRESQL_RESTARTED(1) {
    @Override
    void inject(Round round) throws Exception {
      PostgresServer server = PostgresServer.shared();
      restart(round, List.of(server::stop, server::kill), server::start);
    }
  },

  MYSQL_RESTARTED(1) {
    @Override
    void inject(Round round) throws Exception {
      MySqlServer server = MySqlServer.shared();
      restart(round, List.of(server::stop, server::kill), server::start);
    }
  },

  COMMIT_LOST(2) {
    @Override
    void inject(Round round) throws Exception {
      cutCommits(round, CommitCutter.Outcome.NEVER_ARRIVES);
    }
  },

  COMMIT_UNANSWERED(2) {
    @Override
    void inject(Round round) throws Exception {
      cutCommits(round, CommitCutter.Outcome.ARRIVES);
    }
  },

  COMMIT_LATE(2) {
    @Override
    void inject(Round round) throws Exception {
      cutCommits(round, CommitCutter.Outcome.ARRIVES_LATE);
    }
  },

  STORAGE_DOWN(1) {
    @Override
    void inject(Round round) throws Exception {
      refuse(round, -1);
    }
  },

  STORAGE_429(1) {
    @Override
    void inject(Round round) throws Exception {
      refuse(round, 429);
    }
  },

  STORAGE_503(1) {
    @Override
    void inject(Round round) throws Exception {
      refuse(round, 503);
    }
  },

  /** The operator renews it once storage has refused it. */
  SAS_EXPIRED(1) {
    @Override
    void inject(Round round) throws Exception {
      int before = round.storage.forbidden.get();
      round.startSource(Duration.ofSeconds(3));
      round.awaitThat("the SAS to expire", () -> round.storage.forbidden.get() > before);
      round.feed.sendWave();
      round.startSource(Duration.ofDays(1));
    }
  },

  BLOB_REPLACED(1) {
    @Override
    void inject(Round round) throws Exception {
      round.settle();
      Map.Entry<String, byte[]> file = round.feed.take();
      inMidDownload(round, file, () -> round.feed.upload(file.getKey(), file.getValue()));
    }
  },

  /** It never comes back, so its rows come under another name. */
  BLOB_DELETED(1) {
    @Override
    void inject(Round round) throws Exception {
      round.settle();
      Map.Entry<String, byte[]> file = round.feed.take();
      String doomed = file.getKey() + ".draft";
      inMidDownload(
          round,
          Map.entry(doomed, file.getValue()),
          round.feed.container.getBlobClient(doomed)::delete);
      round.feed.upload(file.getKey(), file.getValue());
      // A source that stopped now could not say that the blob is gone.
      for (Round.Sink sink : round.sinks) {
        String told =
            "SELECT COUNT(*) FROM blob2sql_files WHERE status = 'rejected' AND path = '%s'"
                .formatted(doomed);
        round.awaitThat("the notice", () -> sink.database().count(told) == 1);
      }
    }
  },

  SOURCE_OFFSETS_RESET(1) {
    @Override
    void inject(Round round) throws Exception {
      // Sending everything again would hide what an earlier fault had lost.
      round.settle();
      round.stir();
      reset(round, round.first.sourceName());
    }
  },

  SINK_OFFSETS_RESET(2) {
    @Override
    void inject(Round round) throws Exception {
      round.settle();
      round.stir();
      reset(round, round.anyOf(round.sinks).name());
    }
  },

  /**
   * The topic takes its unread records with it, so the operator resets the source. One sink is
   * paused meanwhile, and wakes to a topic that is already longer than the old one.
   */
  TOPIC_MADE_AGAIN(1) {
    @Override
    void inject(Round round) throws Exception {
      round.settle();
      String topic = round.first.topic();
      Round.Sink paused = round.anyOf(round.sinks);
      round.rig.insist(api -> api.pause(paused.name()));
      round.stir();
      round.rig.insist(api -> api.stop(round.first.sourceName()));
      round.rig.deleteTopic(topic);
      round.rig.createTopic(topic);
      reset(round, round.first.sourceName());
      round.sinks.stream().filter(sink -> !sink.equals(paused)).forEach(round::awaitLoaded);
      round.rig.insist(api -> api.resume(paused.name()));
    }
  };

  /** How long the groups of a test's workers wait for a silent member. */
  private static final long SESSION_MILLIS = 6_000;

  /** How many times it is in a deck. */
  private final int weight;

  Fault(int weight) {
    this.weight = weight;
  }

  abstract void inject(Round round) throws Exception;

  /** Every kind once, and then whole decks, all shuffled. */
  static List<Fault> deal(int count, Random random) {
    List<Fault> dealt = new ArrayList<>(List.of(values()));
    Collections.shuffle(dealt, random);
    while (dealt.size() < count) {
      List<Fault> deck = new ArrayList<>();
      for (Fault fault : values()) {
        deck.addAll(Collections.nCopies(fault.weight, fault));
      }
      Collections.shuffle(deck, random);
      dealt.addAll(deck);
    }
    return dealt.subList(0, count);
  }

  boolean changesABlob() {
    return this == BLOB_REPLACED || this == BLOB_DELETED;
  }

  private static void changeTasks(Round round, Map<String, String> config) {
    int others = 1 + round.random.nextInt(3);
    config.compute(
        "tasks.max", (key, now) -> String.valueOf((Integer.parseInt(now) + others - 1) % 4 + 1));
  }

  private static void restart(Round round, List<Runnable> waysDown, Runnable start)
      throws Exception {
    round.stir();
    try {
      round.anyOf(waysDown).run();
      round.pause(1_500);
    } finally {
      start.run();
    }
  }

  private static void cutCommits(Round round, CommitCutter.Outcome outcome) throws Exception {
    round.sinks.forEach(sink -> sink.cutter().cutNext(outcome));
    round.stir();
    round.awaitThat(
        "a commit of each sink",
        () -> round.sinks.stream().allMatch(sink -> sink.cutter().hasCut()));
  }

  /** Storage fails from the middle of a download. */
  private static void refuse(Round round, int status) throws Exception {
    StorageRelay storage = round.storage;
    int before = storage.refusals.get();
    storage.inMidDownload = path -> storage.refuseWith = status;
    Map.Entry<String, byte[]> file = round.feed.take();
    round.feed.upload(file.getKey(), Feed.padded(file.getValue(), Feed.BUFFER_BYTES));
    round.feed.sendWave();
    round.awaitThat("refused requests", () -> storage.refusals.get() > before + 3);
    round.pause(1_000);
    storage.inMidDownload = path -> {};
    storage.refuseWith = 0;
  }

  /** Uploads a long draft of a file, and changes it once its first chunk has been read. */
  private static void inMidDownload(Round round, Map.Entry<String, byte[]> file, Runnable change)
      throws Exception {
    AtomicInteger reads = new AtomicInteger();
    CountDownLatch changed = new CountDownLatch(1);
    round.storage.inMidDownload =
        path -> {
          if (path.endsWith(file.getKey()) && reads.incrementAndGet() == 3) {
            change.run();
            changed.countDown();
          }
        };
    round.feed.upload(file.getKey(), Feed.padded(file.getValue(), 2 * Feed.BUFFER_BYTES));
    round.stir();
    round.awaitThat("the download", () -> changed.getCount() == 0);
  }

  private static void reset(Round round, String connector) {
    round.rig.insist(api -> api.stop(connector));
    round.rig.insist(api -> api.resetOffsets(connector));
    round.rig.insist(api -> api.resume(connector));
  }
}
