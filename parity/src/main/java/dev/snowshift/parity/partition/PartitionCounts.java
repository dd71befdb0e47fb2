package dev.snowshift.parity.partition;

import dev.snowshift.config.Digest;
import dev.snowshift.config.SnowshiftException;
import dev.snowshift.config.support.Amounts;
import dev.snowshift.connections.Dialect;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.Field;
import dev.snowshift.parity.plan.OpenSide;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one light scan a side says of every partition. It reads the partition's column, the watermark and the summed columns. */
final class PartitionCounts {

    /** One side of one partition. */
    record Side(long rows, String newest, List<BigDecimal> sums) {
        Side plus(Side other) {
            return new Side(
                    rows + other.rows,
                    newest + other.newest,
                    IntStream.range(0, sums.size())
                            .mapToObj(i -> sums.get(i).add(other.sums.get(i)))
                            .toList());
        }
    }

    private final CheckPlan plan;
    private final Both<PartitionSql> partitions;
    private final Both<Map<Long, Side>> sides;

    PartitionCounts(CheckPlan plan, Both<PartitionSql> partitions) {
        this.plan = plan;
        this.partitions = partitions;
        this.sides = plan.onBothSides(this::read);
    }

    /** Returns the partitions that have rows on either side. */
    NavigableSet<Long> all() {
        NavigableSet<Long> all = new TreeSet<>(sides.source().keySet());
        all.addAll(sides.target().keySet());
        return all;
    }

    long rows(Role role, long partition) {
        return of(role, partition).rows();
    }

    long rows(Role role, Collection<Long> chosen) {
        return chosen.stream().mapToLong(partition -> rows(role, partition)).sum();
    }

    /** Returns a digest that changes when a count or a newest watermark does, on either side. */
    String state(long partition) {
        Side source = of(Role.SOURCE, partition);
        Side target = of(Role.TARGET, partition);
        return Digest.of("" + source.rows(), source.newest(), "" + target.rows(), target.newest());
    }

    /** Returns the sum of the column that has this place among the check's totals. */
    BigDecimal sum(Role role, long partition, int total) {
        return of(role, partition).sums().get(total);
    }

    static String sql(CheckPlan plan, Role role, PartitionSql partitions) {
        OpenSide side = plan.side(role);
        Dialect dialect = side.dialect();
        List<String> rows = new ArrayList<>(List.of(partitions.group() + " AS snowshift_partition"));
        List<String> groups = new ArrayList<>(List.of(partitions.groupText("snowshift_partition"), "COUNT(*)"));
        plan.lateness().ifPresent(late -> {
            rows.add(late.unlessInTheFuture(role) + " AS snowshift_watermark");
            groups.add(dialect.text("MAX(snowshift_watermark)", late.type(role)));
        });
        for (int column : plan.totals().keySet()) {
            Field field = plan.pairs().get(column).field(role);
            rows.add(side.typed(field) + " AS snowshift_total_" + column);
            groups.add(side.sum(field, "snowshift_total_" + column));
        }
        return dialect.firstRows(
                "SELECT " + String.join(", ", groups) + " FROM (" + side.select(String.join(", ", rows))
                        + ") partitioned GROUP BY snowshift_partition",
                PartitionSql.MOST_GROUPS + 1);
    }

    private Side of(Role role, long partition) {
        return sides.get(role)
                .getOrDefault(
                        partition,
                        new Side(0, "", Collections.nCopies(plan.totals().size(), BigDecimal.ZERO)));
    }

    private Map<Long, Side> read(Role role) {
        record Group(long partition, Side side) {}
        int firstSum = plan.lateness().isPresent() ? 4 : 3;
        List<Group> groups = plan.side(role).session().list(sql(plan, role, partitions.get(role)), row -> {
            List<BigDecimal> sums = new ArrayList<>();
            for (int i = 0; i < plan.totals().size(); i++) {
                sums.add(finite(row.getString(firstSum + i)));
            }
            String newest = plan.lateness().isPresent() ? row.getString(3) + ";" : "";
            return new Group(partitions.get(role).ofGroup(row.getString(1)), new Side(row.getLong(2), newest, sums));
        });
        plan.scans().add(role, "the count of each partition");
        if (groups.size() > PartitionSql.MOST_GROUPS) {
            throw SnowshiftException.failure("partition: the " + role + " has more than "
                            + Amounts.count(PartitionSql.MOST_GROUPS, "partition"))
                    .hint("make by larger");
        }
        // Engines return groups in any order, and a partition's state must not depend on it.
        return groups.stream()
                .sorted(Comparator.comparing(group -> group.side().newest()))
                .collect(Collectors.toMap(Group::partition, Group::side, Side::plus));
    }

    private static BigDecimal finite(@Nullable String sum) {
        try {
            return sum == null ? BigDecimal.ZERO : new BigDecimal(sum);
        } catch (NumberFormatException notFinite) {
            throw SnowshiftException.failure("totals: a partition's sum is not a finite number")
                    .hint("give the column an expression that leaves out NaN and infinity");
        }
    }
}
