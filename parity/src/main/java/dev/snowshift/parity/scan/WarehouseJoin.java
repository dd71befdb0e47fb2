package dev.snowshift.parity.scan;

import static java.util.stream.Collectors.joining;

import dev.snowshift.config.Project;
import dev.snowshift.connections.Session;
import dev.snowshift.connections.Table;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Narrows the suspects to single keys inside the target's database, so that only those keys come to the client. */
final class WarehouseJoin {
    private final CheckPlan plan;
    private final Project project;
    private final Both<Session> sessions;

    WarehouseJoin(CheckPlan plan, Project project) {
        this.plan = plan;
        this.project = project;
        this.sessions = Both.of(role -> plan.side(role).session());
    }

    /** Returns true if something can carry the source's hashes into the target. */
    boolean hasCarrier() {
        return HashCarrier.find(project, sessions).isPresent();
    }

    String sql(Role role, List<KeySlice> slices) {
        return slices.stream()
                .map(slice -> slice.select(
                        plan,
                        role,
                        plan.keyNumbers().sql(role) + " AS snowshift_key, " + plan.rowHash(role)
                                + " AS snowshift_hash"))
                .collect(joining(" UNION ALL "));
    }

    /** Returns the keys whose hashes differ, or empty if the sides changed since the suspects were counted. */
    Optional<Suspects> narrow(Suspects wide, boolean mayCount) {
        DifferingKeys differing = new DifferingKeys(plan, mayCount);
        long[] seen = new long[2];
        Table table = plan.side(Role.TARGET).table();
        try (HashCarrier.Carried source = HashCarrier.find(project, sessions)
                .orElseThrow()
                .carry(project, sessions, sql(Role.SOURCE, wide.slices()), table == null ? null : table.name())) {
            sessions.target().stream(join(source.table(), wide, differing.most() + 2), row -> {
                if (row.getString(1) != null) {
                    differing.add(row.getLong(1), row.getLong(2), row.getLong(3));
                }
                seen[0] = row.getLong(4);
                seen[1] = row.getLong(5);
                differing.setTotals(new HashOnlyKeys(row.getLong(6), row.getLong(7), row.getLong(8)));
            });
        }
        Both<Long> rows = new Both<>(seen[0], seen[1]);
        for (Role role : Role.values()) {
            plan.scans().add(role, "each row's hash, joined inside the target", rows.get(role));
        }
        return wide.rowCountsMatch(rows) ? Optional.of(differing.narrow(wide, rows)) : Optional.empty();
    }

    /**
     * Returns a query with a row for each key number in doubt, duplicates first, and one row for all the rest. Every
     * row has the totals.
     */
    private String join(String carried, Suspects wide, long limit) {
        String rows = "SELECT n, h, 1 AS s, 0 AS t FROM " + carried
                + " UNION ALL SELECT snowshift_key, snowshift_hash, 0, 1 FROM (" + sql(Role.TARGET, wide.slices())
                + ") target_rows";
        String keys =
                "SELECT CASE WHEN SUM(s) <> 1 OR SUM(t) <> 1 OR MIN(h) <> MAX(h) THEN n END AS suspect, SUM(s) AS in_source, SUM(t) AS in_target FROM ("
                        + rows + ") both_sides GROUP BY n";
        String singles = Stream.of("1 AND SUM(in_target) = 1", "1 AND SUM(in_target) = 0", "0 AND SUM(in_target) = 1")
                .map(shape -> ", SUM(CASE WHEN suspect IS NOT NULL AND SUM(in_source) = " + shape
                        + " THEN 1 ELSE 0 END) OVER ()")
                .collect(joining());
        return "SELECT suspect, SUM(in_source), SUM(in_target), SUM(SUM(in_source)) OVER (), SUM(SUM(in_target)) OVER ()"
                + singles + " FROM (" + keys + ") by_key GROUP BY suspect"
                + " ORDER BY GREATEST(SUM(in_source), SUM(in_target)) DESC LIMIT " + limit;
    }
}
