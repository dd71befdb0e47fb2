package dev.snowshift.parity.partition;

import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.OpenSide;
import dev.snowshift.parity.plan.RowText;
import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.scan.Difference;
import dev.snowshift.parity.scan.KeyWatcher;
import dev.snowshift.parity.scan.Row;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Divides what a scan finds among the partitions that it reads. */
final class ProofCounter implements KeyWatcher {
    /** Past its share of these, a partition's unpaired keys are forgotten. A changed row may then count as missing and extra. */
    private static final int MOST_UNPAIRED_KEYS = 2_000_000;

    private static final class Findings {
        final Map<Integer, Long> changedByColumn = new HashMap<>();
        final Set<Long> links = new TreeSet<>();
        final Set<Long> unpaired = new TreeSet<>();
        long fetchedSurplus;
        long unjudgedRows;
        long rowsOwnedElsewhere;
        long changed;
        long missing;
        long extra;
        long repeatsInSource;
        long repeatsOnlyInTarget;
    }

    private final CheckPlan plan;
    private final int column;
    private final Both<PartitionSql> partitions;
    private final Set<Long> neighbours;
    private final int mostUnpaired;
    private final Map<Long, Findings> found = new HashMap<>();
    private final MessageDigest md5 = RowText.newMd5();
    private long skippedSourceRows;

    /** {@code neighbours} are read only to pair the rows of others. The keys that belong to them are left out. */
    ProofCounter(CheckPlan plan, int column, Both<PartitionSql> partitions, Set<Long> neighbours, int total) {
        this.plan = plan;
        this.column = column;
        this.partitions = partitions;
        this.neighbours = neighbours;
        this.mostUnpaired = plan.pairs().get(column).key() ? 0 : MOST_UNPAIRED_KEYS / Math.max(1, total);
    }

    @Override
    public boolean admit(List<Row> source, List<Row> target) {
        List<Long> from = partitionsOf(Role.SOURCE, source);
        List<Long> to = partitionsOf(Role.TARGET, target);
        from.forEach(partition -> of(partition).fetchedSurplus++);
        to.forEach(partition -> of(partition).fetchedSurplus--);
        List<Long> all = Stream.concat(from.stream(), to.stream()).toList();
        link(new HashSet<>(all));
        from.forEach(partition -> of(partition).rowsOwnedElsewhere++);
        of(owner(from, to)).rowsOwnedElsewhere -= source.size();
        if (neighbours.contains(owner(from, to))) {
            skippedSourceRows += source.size();
            return false;
        }
        all.forEach(partition -> of(partition).unjudgedRows++);
        return true;
    }

    @Override
    public void judged(List<@Nullable Object> key, List<Row> source, List<Row> target, List<Difference> differences) {
        List<Long> from = partitionsOf(Role.SOURCE, source);
        List<Long> to = partitionsOf(Role.TARGET, target);
        Stream.concat(from.stream(), to.stream()).forEach(partition -> of(partition).unjudgedRows--);
        Findings owner = of(owner(from, to));
        if (!plan.pairing().pairsNearRows()) {
            owner.repeatsInSource += source.size() > 1 ? 1 : 0;
            owner.repeatsOnlyInTarget += source.size() <= 1 && target.size() > 1 ? 1 : 0;
        }
        for (Difference difference : differences) {
            owner.extra += difference.source() == null ? 1 : 0;
            owner.missing += difference.target() == null ? 1 : 0;
            owner.changed += difference.changedColumns().isEmpty() ? 0 : 1;
            difference.changedColumns().forEach(changed -> owner.changedByColumn.merge(changed, 1L, Long::sum));
        }
        if (source.size() != target.size() && owner.unpaired.size() < mostUnpaired) {
            long digest = Integer.toUnsignedLong(
                    ByteBuffer.wrap(md5.digest(key.toString().getBytes(StandardCharsets.UTF_8)))
                            .getInt());
            owner.unpaired.add((digest & ~1) | (source.size() > target.size() ? 1 : 0));
        }
    }

    long skippedSourceRows() {
        return skippedSourceRows;
    }

    /** Returns how many source rows have keys that belong to this partition. */
    long ownedRows(long partition, PartitionCounts counts) {
        return counts.rows(Role.SOURCE, partition) - of(partition).rowsOwnedElsewhere;
    }

    Set<Long> links(long partition) {
        return of(partition).links;
    }

    long repeatedKeys(Set<Long> chosen) {
        return chosen.stream()
                .map(this::of)
                .mapToLong(findings -> findings.repeatsInSource + findings.repeatsOnlyInTarget)
                .sum();
    }

    /** Asks the source where its repeated keys lie. Those that repeat alike on both sides never came to the client. */
    void locateRepeats() {
        OpenSide source = plan.side(Role.SOURCE);
        PartitionSql sql = partitions.source();
        String rows = source.select(plan.hashing().keyDigest(Role.SOURCE) + " AS snowshift_key, " + sql.group()
                + " AS snowshift_partition");
        String keys = "SELECT MIN(snowshift_partition) AS lowest, MAX(snowshift_partition) AS highest FROM (" + rows
                + ") keyed GROUP BY snowshift_key HAVING COUNT(*) > 1";
        found.values().forEach(findings -> findings.repeatsInSource = 0);
        plan.scans().add(Role.SOURCE, "the partitions of the repeated keys");
        source.session().stream(
                "SELECT " + sql.groupText("lowest") + ", " + sql.groupText("highest") + ", COUNT(*) FROM (" + keys
                        + ") repeated GROUP BY lowest, highest",
                row -> {
                    long lowest = sql.ofGroup(row.getString(1));
                    of(lowest).repeatsInSource += row.getLong(3);
                    link(new HashSet<>(List.of(lowest, sql.ofGroup(row.getString(2)))));
                });
    }

    Proof proof(long partition, PartitionCounts counts, Instant now, Instant moved) {
        Findings findings = of(partition);
        long source = counts.rows(Role.SOURCE, partition);
        long target = counts.rows(Role.TARGET, partition);
        // The rows that stayed in the databases pair off. If they don't, the partition moved while it was read.
        boolean settled = findings.unjudgedRows == 0 && source - target == findings.fetchedSurplus;
        return new Proof(
                counts.state(partition),
                now,
                moved,
                !settled,
                new Counts(
                        source,
                        target,
                        ownedRows(partition, counts) - findings.changed - findings.missing,
                        findings.changed,
                        findings.missing,
                        findings.extra,
                        0,
                        repeatedKeys(Set.of(partition))),
                IntStream.range(0, plan.pairs().size())
                        .mapToObj(i -> findings.changedByColumn.getOrDefault(i, 0L))
                        .toList(),
                findings.links,
                findings.unpaired);
    }

    private void link(Set<Long> sharing) {
        for (long partition : sharing) {
            sharing.stream().filter(other -> other != partition).forEach(of(partition).links::add);
        }
    }

    private static long owner(List<Long> from, List<Long> to) {
        return Collections.min(from.isEmpty() ? to : from);
    }

    private List<Long> partitionsOf(Role role, List<Row> rows) {
        return rows.stream()
                .map(row -> partitions.get(role).ofCell(row.text(column)))
                .toList();
    }

    private Findings of(long partition) {
        return found.computeIfAbsent(partition, first -> new Findings());
    }
}
