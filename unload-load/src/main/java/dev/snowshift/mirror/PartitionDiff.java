package dev.snowshift.mirror;

import dev.snowshift.config.Partitioning;
import dev.snowshift.config.support.Amounts;
import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.Session;
import dev.snowshift.parity.partition.PartitionGrid;
import dev.snowshift.parity.partition.PartitionSql;
import dev.snowshift.parity.plan.Field;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds the partitions in which a target differs from its source. It hashes all of both, so the others are proven equal. */
final class PartitionDiff {
    /** A drifted table that names no partition is simply reloaded if it is this small. */
    private static final long FEWEST_ROWS_TO_REPAIR = 1000;

    /** A delta that is a number is split into about this many partitions. */
    private static final long NUMBER_PARTITIONS = 4096;

    /**
     * The partitions to replace.
     *
     * @param moving the source's rows in them
     * @param whole the source's rows in all partitions
     */
    record Choice(RowFilter rows, int differing, int total, long moving, long whole) {
        static final Choice PLACEHOLDER =
                new Choice(new RowFilter("<the partitions that differ>", "<the partitions that differ>"), 0, 0, 0, 0);

        String note() {
            return "replaced " + Amounts.number(differing) + " of " + Amounts.count(total, "partition");
        }
    }

    private final LoadPlan plan;
    private final Checksums checksums;
    private final Both<PartitionSql> sql;

    private PartitionDiff(LoadPlan plan, Checksums checksums, Partitioning settings) {
        this.plan = plan;
        this.checksums = checksums;
        this.sql = sqlOf(plan, settings);
    }

    /** Returns empty if the load is to replace all its rows. A delta load that has drifted is split by its delta, if by nothing else. */
    static Optional<PartitionDiff> of(LoadPlan plan, Checksums checksums, boolean hasDrifted) {
        SuperDigests digests = new SuperDigests(plan);
        boolean isComparable = plan.since() == null
                && plan.verifies()
                && plan.admission().previous() != null
                && !plan.options().has(MirrorOptions.Flag.FULL)
                && !plan.shape().needsNewTable()
                && plan.shape().added().isEmpty()
                && plan.shape().alterations().isEmpty()
                && !digests.areMissing()
                // A delta load keeps its digests by key, and a key's rows may lie in several partitions.
                && !(digests.areKept() && plan.delta().isPresent());
        return Optional.ofNullable(plan.job().spec().partition())
                .or(() -> hasDrifted ? byDelta(plan) : Optional.empty())
                .filter(settings -> isComparable)
                .map(settings -> new PartitionDiff(plan, checksums, settings));
    }

    static void requireSuitable(LoadPlan plan) {
        Optional.ofNullable(plan.job().spec().partition()).ifPresent(settings -> sqlOf(plan, settings));
    }

    String sql(Role role) {
        PartitionSql side = sql.get(role);
        return role.pick(MirrorSql.REDSHIFT, MirrorSql.SNOWFLAKE)
                .firstRows(
                        checksums.byGroup(role, side.groupText(side.group()), side.group()),
                        PartitionSql.MOST_GROUPS + 1);
    }

    /** Returns empty if no partition can be kept, or they are too many to list. The source is read in the load's snapshot. */
    Optional<Choice> choose(Both<Session> sessions) {
        Both<List<Map.Entry<Long, Checksums.Sum>>> groups = Both.inParallel(
                role -> sessions.get(role)
                        .list(
                                sql(role),
                                row -> Map.entry(sql.get(role).ofGroup(row.getString(3)), Checksums.Sum.of(row))),
                role -> sessions.get(role).cancel());
        Both<Map<Long, Checksums.Sum>> sums = groups.map(side ->
                side.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Checksums.Sum::plus)));
        NavigableSet<Long> all = new TreeSet<>(sums.source().keySet());
        all.addAll(sums.target().keySet());
        Set<Long> chosen = all.stream()
                .filter(partition -> !Objects.equals(
                        sums.source().get(partition), sums.target().get(partition)))
                .collect(Collectors.toCollection(TreeSet::new));
        PartitionSql.fillNarrowestGaps(chosen, all);
        long whole = rows(sums.source(), all);
        if (chosen.size() == all.size()
                || Math.max(groups.source().size(), groups.target().size()) > PartitionSql.MOST_GROUPS
                || (plan.job().spec().partition() == null && whole < FEWEST_ROWS_TO_REPAIR)) {
            return Optional.empty();
        }
        Both<String> rows = sql.map(side -> "(" + side.condition(chosen, all) + ")");
        return Optional.of(new Choice(
                new RowFilter(rows.source(), rows.target()),
                chosen.size(),
                all.size(),
                rows(sums.source(), chosen),
                whole));
    }

    private static long rows(Map<Long, Checksums.Sum> sums, Set<Long> partitions) {
        return partitions.stream()
                .map(sums::get)
                .filter(Objects::nonNull)
                .mapToLong(Checksums.Sum::rows)
                .sum();
    }

    private static Optional<Partitioning> byDelta(LoadPlan plan) {
        ColumnType type = plan.delta().orElseThrow().source().type();
        String column = Objects.requireNonNull(plan.job().spec().delta());
        if (type.kind().isDateOrTimestamp()) {
            return Optional.of(new Partitioning(column, null, null, null));
        }
        return Optional.ofNullable(plan.admission().previous())
                .map(AuditTable.Entry::rangeTo)
                .filter(greatest -> type.isInteger() && greatest.matches("\\d{1,18}"))
                .map(greatest -> new Partitioning(
                        column,
                        new Partitioning.Size(null, 1 + Long.parseLong(greatest) / NUMBER_PARTITIONS),
                        null,
                        null));
    }

    private static Both<PartitionSql> sqlOf(LoadPlan plan, Partitioning settings) {
        MirroredColumn column = plan.column(settings.column());
        PartitionGrid grid = new PartitionGrid(settings.size());
        return new Both<>(
                new PartitionSql(
                        grid,
                        MirrorSql.REDSHIFT,
                        new Field(
                                column.source().name(),
                                column.sourceSql(),
                                column.source().type()),
                        null),
                new PartitionSql(
                        grid,
                        MirrorSql.SNOWFLAKE,
                        new Field(column.name(), column.sql(), column.type().columnType()),
                        null));
    }
}
