package dev.snowshift.parity.scan;

import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.value.Role;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * By how much the target's sum of each of the check's {@code totals} exceeds the source's. Rows that are proven equal cancel,
 * so only those that came to the client are added. Rows that agree within a tolerance are among them.
 */
public final class SumDifferences {
    private final CheckPlan plan;
    private final Map<Integer, BigDecimal> differences = new TreeMap<>();

    /** NaN, an infinity or text can't be added, but cancels against the same value on the other side. */
    private final Map<Integer, Long> oddValues = new HashMap<>();

    SumDifferences(CheckPlan plan) {
        this.plan = plan;
    }

    void add(KeyGroup group) {
        if (!plan.totals().isEmpty()) {
            group.rows(Role.SOURCE).forEach(row -> add(Role.SOURCE, row));
            group.rows(Role.TARGET).forEach(row -> add(Role.TARGET, row));
        }
    }

    private void add(Role role, Row row) {
        for (int column : plan.totals().keySet()) {
            Object value = plan.pairs().get(column).agreement().identity(role, row.value(column));
            if (value instanceof BigDecimal number) {
                differences.merge(column, role.pick(number.negate(), number), BigDecimal::add);
            } else if (value != null) {
                oddValues.merge(column, role.pick(-1L, 1L) * (2L * value.hashCode() + 1), Long::sum);
            }
        }
    }

    /** Returns empty if the sides differ in values that are not finite numbers. */
    public Optional<BigDecimal> of(int column) {
        return oddValues.getOrDefault(column, 0L) == 0
                ? Optional.of(differences.getOrDefault(column, BigDecimal.ZERO))
                : Optional.empty();
    }

    public List<Integer> differingColumns() {
        return differences.entrySet().stream()
                .filter(difference -> difference.getValue().signum() != 0)
                .map(Map.Entry::getKey)
                .toList();
    }
}
