package dev.snowshift.parity.scan;

import dev.snowshift.connections.Engine;
import dev.snowshift.parity.checks.Method;
import dev.snowshift.parity.method.MethodFacts;
import dev.snowshift.parity.method.MethodPolicy;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.ColumnPair;
import dev.snowshift.parity.plan.OpenSide;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Answers {@link MethodPolicy}'s questions from a check's open sides. Each query runs once, and only if it is asked for. */
final class MethodProbes implements MethodFacts {
    private final CheckPlan plan;
    private final WarehouseJoin join;
    private @Nullable OptionalDouble differingInFirstRows;
    private @Nullable OptionalDouble linkBytesPerSecond;

    MethodProbes(CheckPlan plan, WarehouseJoin join) {
        this.plan = plan;
        this.join = join;
    }

    @Override
    public Method requested() {
        return plan.check().method();
    }

    @Override
    public boolean keyCanBeHashed() {
        return plan.hashing().coversKey();
    }

    @Override
    public List<String> unhashedColumns() {
        return plan.hashing().streamed().stream().map(ColumnPair::name).toList();
    }

    @Override
    public long estimatedRows() {
        return plan.estimatedRows();
    }

    @Override
    public long maxFetch() {
        return plan.check().maxFetch();
    }

    @Override
    public boolean hasWarehouse() {
        return plan.side(Role.SOURCE).session().engine().isWarehouse()
                || plan.side(Role.TARGET).session().engine().isWarehouse();
    }

    @Override
    public boolean sourceIsColumnar() {
        Engine engine = plan.side(Role.SOURCE).session().engine();
        return engine.isWarehouse() || engine.isEmbedded();
    }

    @Override
    public boolean isTyped() {
        return plan.side(Role.SOURCE).isTyped() && plan.side(Role.TARGET).isTyped();
    }

    @Override
    public OptionalDouble differedLastTime() {
        return plan.check().differedLastTime();
    }

    @Override
    public OptionalDouble differingInFirstRows() {
        if (differingInFirstRows == null) {
            differingInFirstRows = hasWarehouse() ? lookUpFirstRows() : compareFirstRows();
        }
        return differingInFirstRows;
    }

    @Override
    public OptionalDouble linkBytesPerSecond() {
        if (linkBytesPerSecond == null) {
            linkBytesPerSecond = timeLinks();
        }
        return linkBytesPerSecond;
    }

    @Override
    public boolean canJoinInTarget() {
        return join.hasCarrier();
    }

    /** Tables that were loaded in the same order begin with the same keys. */
    private OptionalDouble compareFirstRows() {
        Both<Map<Long, Long>> first =
                plan.onBothSides(role -> firstHashes(role, KeySlice.ALL, MethodPolicy.PROBED_ROWS));
        return first.source().entrySet().stream()
                .filter(row -> first.target().containsKey(row.getKey()))
                .mapToInt(row -> row.getValue().equals(first.target().get(row.getKey())) ? 0 : 1)
                .average();
    }

    /** Warehouses keep no order, so the target is asked for the keys. It hashes only those rows, and may stop once it has them all. */
    private OptionalDouble lookUpFirstRows() {
        Map<Long, Long> source = firstHashes(
                Role.SOURCE, KeySlice.ALL, Math.min(MethodPolicy.LOOKED_UP_ROWS, KeySlice.maxKeysPerQuery(plan)));
        Map<Long, Long> target = new HashMap<>();
        for (KeySlice keys : KeySlice.ofKeys(plan, source.keySet().stream().mapToLong(Long::longValue))) {
            target.putAll(firstHashes(Role.TARGET, keys, source.size()));
            plan.scans().add(Role.TARGET, "a lookup of a few keys, to choose the method", target.size());
        }
        return source.entrySet().stream()
                .mapToInt(row -> row.getValue().equals(target.get(row.getKey())) ? 0 : 1)
                .average();
    }

    private Map<Long, Long> firstHashes(Role role, KeySlice keys, int rows) {
        OpenSide side = plan.side(role);
        Map<Long, Long> hashes = new HashMap<>();
        side.session().stream(
                side.dialect().firstRows(keys.select(plan, role, plan.numberAndHash(role)), rows),
                row -> hashes.put(
                        plan.keyNumbers().read(row, 1), side.dialect().hashing().readHash(row, 2)));
        return hashes;
    }

    private OptionalDouble timeLinks() {
        Both<Optional<String>> queries =
                Both.of(role -> plan.side(role).dialect().hashing().selectPayload(MethodPolicy.PROBED_BYTES));
        if (queries.source().isEmpty() || queries.target().isEmpty()) {
            return OptionalDouble.empty();
        }
        Both<Double> speeds = plan.onBothSides(role -> {
            String sql = queries.get(role).orElseThrow();
            // The better of two tries counts, since the first also pays for warming up.
            return Math.max(bytesPerSecond(plan.side(role), sql), bytesPerSecond(plan.side(role), sql));
        });
        return OptionalDouble.of(Math.min(speeds.source(), speeds.target()));
    }

    private static double bytesPerSecond(OpenSide side, String sql) {
        long start = System.nanoTime();
        side.session().list(sql, row -> true);
        return MethodPolicy.PROBED_BYTES / ((System.nanoTime() - start) / 1e9);
    }
}
