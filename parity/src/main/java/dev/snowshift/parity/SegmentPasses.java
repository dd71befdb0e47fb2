package dev.snowshift.parity;

import dev.snowshift.parity.causes.Census;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.OpenSide;
import dev.snowshift.parity.value.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Shares the columns whose values a census counts among its passes over the rows. A pass groups by all its columns at once, and
 * is slow if that makes nearly a group for each row.
 */
final class SegmentPasses {
    /** In a smaller table, one pass takes less time than planning several. */
    private static final long MOST_ROWS_IN_ONE_PASS = 200_000;

    private static final int GLANCED_ROWS = 10_000;
    /** Each group is regrouped once for each column of its pass. There may be one such step for this many rows. */
    private static final int ROWS_A_REGROUPING = 4;

    private static final long MOST_REGROUPINGS = 4_000_000;

    private SegmentPasses() {}

    /** A query's size is not known, and it would run once for each pass. */
    static boolean areWorthPlanning(CheckPlan plan) {
        return plan.side(Role.SOURCE).estimatedRows() > MOST_ROWS_IN_ONE_PASS;
    }

    /**
     * Returns each pass's columns. It leaves out a column whose first rows already have too many values.
     *
     * @param values SQL for what each column is grouped by, under any number for it
     * @param buckets into how many groups each value's rows are divided further
     */
    static List<List<Integer>> of(CheckPlan plan, Map<Integer, String> values, int buckets) {
        if (values.isEmpty() || !areWorthPlanning(plan)) {
            return List.of(List.copyOf(values.keySet()));
        }
        long most = Math.min(MOST_REGROUPINGS, plan.estimatedRows() / ROWS_A_REGROUPING);
        Map<Integer, Long> distinct = glance(plan, values);
        List<List<Integer>> passes = new ArrayList<>();
        List<Integer> pass = new ArrayList<>();
        long groups = buckets;
        for (int column : values.keySet()) {
            long own = Math.max(1, Objects.requireNonNull(distinct.get(column)));
            if (own <= Census.MOST_SEGMENTS) {
                if (!pass.isEmpty() && groups * own * (pass.size() + 1) > most) {
                    passes.add(pass);
                    pass = new ArrayList<>();
                    groups = buckets;
                }
                pass.add(column);
                groups *= own;
            }
        }
        passes.add(pass);
        return passes;
    }

    /** Returns how many values each column has among the first rows. */
    private static Map<Integer, Long> glance(CheckPlan plan, Map<Integer, String> values) {
        OpenSide side = plan.side(Role.SOURCE);
        List<Integer> columns = List.copyOf(values.keySet());
        String rows = side.select(columns.stream()
                .map(column -> values.get(column) + " AS snowshift_key_" + column)
                .collect(Collectors.joining(", ")));
        String counts = columns.stream()
                .map(column -> "COUNT(DISTINCT snowshift_key_" + column + ")")
                .collect(Collectors.joining(", "));
        Map<Integer, Long> distinct = new HashMap<>();
        side.session().stream(
                "SELECT " + counts + " FROM (" + side.dialect().firstRows(rows, GLANCED_ROWS) + ") first_rows", row -> {
                    for (int i = 0; i < columns.size(); i++) {
                        distinct.put(columns.get(i), row.getLong(i + 1));
                    }
                });
        return distinct;
    }
}
