package dev.snowshift.parity.discover;

import dev.snowshift.config.support.ColumnNameHints;
import dev.snowshift.connections.Column;
import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.Kind;
import dev.snowshift.connections.Session;
import dev.snowshift.connections.Table;
import dev.snowshift.parity.value.Agreement;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tests whether a key means the same rows on both sides, by reading the rows with its lowest values. No value goes into SQL. */
final class SharedKeys {
    private static final int ROWS = 1000;
    private static final int MOST_WITNESSES = 8;

    private final Both<Session> sessions;
    private final Both<Table> tables;
    private final List<Both<Column>> columns;

    /** {@code columns} are those that both sides have. */
    SharedKeys(Both<Session> sessions, Both<Table> tables, List<Both<Column>> columns) {
        this.sessions = sessions;
        this.tables = tables;
        this.columns = columns;
    }

    /** Returns whether most of those keys are on both sides, with the same values beside them. {@code doubted} can't bear witness. */
    boolean areShared(List<String> key, List<String> doubted) {
        List<Both<Column>> read = Stream.concat(
                        columns.stream()
                                .filter(column -> key.contains(column.source().name())),
                        columns.stream()
                                .filter(column -> isWitness(column.source())
                                        && !key.contains(column.source().name())
                                        && !doubted.contains(column.source().name()))
                                .limit(MOST_WITNESSES))
                .toList();
        Both<Map<List<@Nullable Object>, List<@Nullable Object>>> rows = Both.of(role -> read(role, read, key.size()));
        List<Both<List<@Nullable Object>>> pairs = rows.source().entrySet().stream()
                .filter(row -> rows.target().containsKey(row.getKey()))
                .map(row -> new Both<>(row.getValue(), rows.target().getOrDefault(row.getKey(), List.of())))
                .toList();
        if (pairs.isEmpty()
                || 2 * pairs.size()
                        < Math.min(rows.source().size(), rows.target().size())) {
            return false;
        }
        // Columns with few values agree by chance, so those with the most decide.
        IntToLongFunction distinct =
                i -> pairs.stream().map(pair -> pair.source().get(i)).distinct().count();
        long most = IntStream.range(key.size(), read.size())
                .mapToLong(distinct)
                .max()
                .orElse(0);
        return most <= 1
                || IntStream.range(key.size(), read.size())
                        .filter(i -> 2 * distinct.applyAsLong(i) >= most)
                        .anyMatch(i -> 3
                                        * pairs.stream()
                                                .filter(pair -> Objects.equals(
                                                        pair.source().get(i),
                                                        pair.target().get(i)))
                                                .count()
                                >= 2L * pairs.size());
    }

    private static boolean isWitness(Column column) {
        Kind kind = column.type().kind();
        return (kind.isText() || kind == Kind.EXACT || kind == Kind.UUID || kind == Kind.DATE)
                && !ColumnNameHints.isSurrogate(column.name());
    }

    /** Returns the rows' values by their key, which is the first of the columns. */
    private Map<List<@Nullable Object>, List<@Nullable Object>> read(Role role, List<Both<Column>> read, int keySize) {
        Session session = sessions.get(role);
        Dialect dialect = session.dialect();
        List<Column> own = read.stream().map(column -> column.get(role)).toList();
        List<Agreement> agreements = read.stream()
                .map(column -> Agreement.plain(
                        column.source().type().kind(), column.target().type().kind()))
                .toList();
        String sql = "SELECT "
                + own.stream()
                        .map(column -> dialect.selectable(dialect.quote(column.name()), column.type()))
                        .collect(Collectors.joining(", "))
                + " FROM " + session.catalog().from(tables.get(role)) + " ORDER BY "
                + own.stream()
                        .limit(keySize)
                        .map(column -> dialect.quote(column.name()))
                        .collect(Collectors.joining(", "));
        Map<List<@Nullable Object>, List<@Nullable Object>> rows = new HashMap<>();
        session.stream(dialect.firstRows(sql, ROWS), row -> {
            List<@Nullable Object> values = new ArrayList<>();
            for (int i = 0; i < own.size(); i++) {
                byte[] cell = dialect.read(row, i + 1, own.get(i).type());
                Object value = agreements
                        .get(i)
                        .identity(
                                role,
                                cell == null
                                        ? null
                                        : agreements.get(i).parse(role, new String(cell, StandardCharsets.UTF_8)));
                // Each side's build may stamp a version at another hour.
                values.add(
                        value instanceof LocalDateTime time
                                        && ColumnNameHints.isVersionStart(
                                                own.get(i).name())
                                ? YearMonth.from(time)
                                : value);
            }
            rows.putIfAbsent(values.subList(0, keySize), values);
        });
        return rows;
    }
}
