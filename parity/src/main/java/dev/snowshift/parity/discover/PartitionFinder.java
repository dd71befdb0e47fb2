package dev.snowshift.parity.discover;

import dev.snowshift.config.support.ColumnNameHints;
import dev.snowshift.connections.Column;
import dev.snowshift.connections.Session;
import dev.snowshift.connections.Table;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Suggests a column by which to partition a large table. */
final class PartitionFinder {
    /** A smaller table is hashed whole in a second or two. */
    private static final long FEWEST_ROWS = 1_000_000;

    private static final Pattern DAY = Pattern.compile("(?i)(.*_)?(date|day|dt|time|timestamp|ts|at)");

    /** {@code origin} says why it was chosen. */
    record Found(String column, String origin) {}

    private PartitionFinder() {}

    /** Prefers a column by which the warehouses can skip blocks. One that changes with each update would move old rows about. */
    static Optional<Found> among(List<Column> shared, Both<Session> sessions, Both<Table> tables) {
        List<String> times = shared.stream()
                .filter(column ->
                        column.type().kind().isDateOrTimestamp() && !ColumnNameHints.isLastChange(column.name()))
                .map(Column::name)
                .toList();
        if (times.isEmpty()
                || Math.max(tables.source().estimatedRows(), tables.target().estimatedRows()) < FEWEST_ROWS) {
            return Optional.empty();
        }
        for (Role role : Role.values()) {
            Optional<String> sorted = sessions.get(role).catalog().sortColumns(tables.get(role)).stream()
                    .flatMap(name -> times.stream().filter(name::equalsIgnoreCase))
                    .findFirst();
            if (sorted.isPresent()) {
                return Optional.of(new Found(sorted.get(), "the " + role + " is stored in its order"));
            }
        }
        return Stream.concat(
                        times.stream().filter(ColumnNameHints::isCreation),
                        times.stream().filter(DAY.asMatchPredicate()))
                .findFirst()
                .map(name -> new Found(name, "going by its name"));
    }
}
