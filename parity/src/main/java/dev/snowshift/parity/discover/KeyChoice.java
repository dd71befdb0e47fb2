package dev.snowshift.parity.discover;

import dev.snowshift.config.support.ColumnNameHints;
import dev.snowshift.connections.Column;
import dev.snowshift.connections.Session;
import dev.snowshift.connections.Table;
import dev.snowshift.parity.value.Both;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A table's key. A natural one is preferred to one that each side may number for itself.
 *
 * @param renumbered the columns of the key that was passed over, if the sides don't share its values
 */
record KeyChoice(KeyFinder.Found key, List<String> renumbered) {
    /** A larger table's declared key is believed unless its name says that it is a surrogate, since the test costs a scan. */
    private static final long MOST_ROWS_TO_TEST = 50_000_000;

    /** {@code declared} are the keys that dbt and the catalogs give, the best first. */
    static KeyChoice of(
            List<KeyFinder.Found> declared, List<Both<Column>> shared, Both<Session> sessions, Both<Table> tables) {
        KeyFinder finder = new KeyFinder(sessions.source(), tables.source());
        List<Column> columns = shared.stream().map(Both::source).toList();
        KeyFinder.Found first = declared.stream().findFirst().orElseGet(() -> finder.among(columns));
        if (first.columns().size() != 1) {
            return new KeyChoice(first, List.of());
        }
        String name = first.columns().get(0);
        boolean surrogate = ColumnNameHints.isSurrogate(name);
        SharedKeys keys = new SharedKeys(sessions, tables, shared);
        boolean tested = surrogate || tables.source().estimatedRows() <= MOST_ROWS_TO_TEST;
        boolean isShared = !tested || keys.areShared(first.columns(), List.of());
        if (isShared && !surrogate) {
            return new KeyChoice(first, List.of());
        }
        Predicate<String> natural = column -> !column.equals(name) && !ColumnNameHints.isSurrogate(column);
        Predicate<KeyFinder.Found> better = key -> !key.columns().isEmpty()
                && key.columns().stream().allMatch(natural)
                && !key.columns().stream().allMatch(ColumnNameHints::isPeriod)
                && keys.areShared(key.columns(), first.columns());
        // While the surrogate pairs the rows, a column that may be unique by chance is no better.
        Predicate<String> candidate = natural.and(
                column -> !isShared || ColumnNameHints.isKey(column) || ColumnNameHints.isVersionStart(column));
        return declared.stream()
                .filter(better)
                .findFirst()
                .or(() -> Optional.of(finder.among(columns.stream()
                                .filter(column -> candidate.test(column.name()))
                                .toList()))
                        .filter(better))
                .map(key -> new KeyChoice(
                        new KeyFinder.Found(key.columns(), key.origin() + ", and both sides share its values"),
                        isShared ? List.of() : first.columns()))
                .orElse(new KeyChoice(first, List.of()));
    }
}
