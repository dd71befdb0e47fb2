package dev.snowshift.parity.plan;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.config.support.Trace;
import dev.snowshift.connections.Access;
import dev.snowshift.connections.Catalog;
import dev.snowshift.connections.Column;
import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.Connections;
import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.FixedClock;
import dev.snowshift.connections.Kind;
import dev.snowshift.connections.Masks;
import dev.snowshift.connections.ReadOnlySql;
import dev.snowshift.connections.Session;
import dev.snowshift.connections.Table;
import dev.snowshift.connections.TableLookup;
import dev.snowshift.connections.TransientFaults;
import dev.snowshift.connections.duckdb.CsvColumn;
import dev.snowshift.parity.checks.Check;
import dev.snowshift.parity.checks.Side;
import dev.snowshift.parity.dms.DmsReader;
import dev.snowshift.parity.result.SideSummary;
import dev.snowshift.parity.value.Family;
import dev.snowshift.parity.value.Role;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One side of a check, open for reading: a session, something to select from, and the conditions on it. */
public final class OpenSide implements AutoCloseable {
    private final Side side;
    private final Session session;
    private final List<String> conditions = new ArrayList<>();
    private final List<String> filters = new ArrayList<>();
    private final List<String> shownConditions = new ArrayList<>();
    private final List<String> boundConditions = new ArrayList<>();
    private final Map<String, String> joins = new LinkedHashMap<>();
    private final FixedClock clock;
    private final RowSource rows;
    private final List<Column> columns;
    private final List<Column> hidden;
    private final Optional<String> changeMark;
    private long estimatedRows;
    private long billedUntil = System.nanoTime();

    private @Nullable String from;
    private Optional<Masks> masks = Optional.empty();

    private OpenSide(Side side, Session session, DmsReader.Wanted wanted, FixedClock clock) {
        this.clock = clock;
        this.side = side;
        this.session = session;
        this.rows = RowSource.open(side, session, wanted);

        this.estimatedRows = rows.estimateRows();
        Table table = table();
        // The mark is read before the snapshot is taken, so no change can lie between the mark and older rows.
        this.changeMark = table == null || table.view()
                ? Optional.empty()
                : optional(() -> session.catalog().changeMark(table), Optional.empty());
        this.hidden = table == null ? List.of() : TableLookup.hiddenColumns(session, table);
        this.columns = rows.isTyped()
                ? Stream.concat(session.columns(from()).stream(), hidden.stream())
                        .toList()
                : List.of();
        if (side.where() != null) {
            filter(side.where());
        }
    }

    /** Only a DMS side and a CSV file have a use for {@code wanted}. */
    public static OpenSide open(Side side, Connections connections, DmsReader.Wanted wanted, FixedClock clock) {
        String connection = Side.connectionOf(side);
        Session session =
                connection == null ? connections.openForFiles() : connections.open(connection, Access.READ_ONLY);
        try {
            return new OpenSide(side, session, wanted, clock);
        } catch (RuntimeException e) {
            session.close();
            throw side instanceof Side.OfFile file && e instanceof SnowshiftException known ? known.at(file.path()) : e;
        }
    }

    public Side side() {
        return side;
    }

    public Session session() {
        return session;
    }

    public Dialect dialect() {
        return session.dialect();
    }

    public List<Column> columns() {
        // A file with no header gets its columns' names later.
        return rows.isTyped() ? columns : rows.columns();
    }

    /** Returns the estimated rows, or 0 or less if there is no estimate. */
    public long estimatedRows() {
        return estimatedRows;
    }

    public @Nullable Table table() {
        return rows instanceof RowSource.OfTable named ? named.table() : null;
    }

    /** Returns notes for the report on how the rows were read. */
    public List<String> notes() {
        return rows.notes();
    }

    RowSource rows() {
        return rows;
    }

    /** Returns a column whose type has yet to be settled from its text, or empty if it has a declared type. */
    public Optional<CsvColumn> untypedColumn(String name) {
        return rows.untypedColumn(name);
    }

    public Catalog.Key primaryKey() {
        return rows.primaryKey();
    }

    /** Returns the time that both sides' SQL gets when it reads the clock. */
    public FixedClock clock() {
        return clock;
    }

    /** Returns a user's condition or value, as it is run. */
    String expression(String sql) {
        return ReadOnlySql.expression(clock.bind(sql, dialect(), columns), dialect());
    }

    /** Keeps only the rows that meet a user's condition. */
    public void filter(String condition) {
        keepPresent(condition);
        filters.add(conditions.get(conditions.size() - 1));
    }

    /** Keeps only the rows that meet a condition. The others count as absent, and not as left out. */
    void keepPresent(String condition) {
        String sql = expression(condition);
        conditions.add(sql);
        boundConditions.add(sql);
        shownConditions.add(condition.strip());
        rows.exposeNames();
    }

    /** Keeps only the rows that meet a condition of the product's own. */
    void narrow(String condition) {
        conditions.add("(" + condition + ")");
    }

    /** Joins a lookup to the rows, once for each name, and returns the alias that its columns' names start with. */
    String join(String name, UnaryOperator<String> clauseForAlias) {
        String alias = "snowshift_lookup_"
                + (joins.containsKey(name) ? List.copyOf(joins.keySet()).indexOf(name) : joins.size());
        joins.putIfAbsent(name, " " + clauseForAlias.apply(alias));
        return alias;
    }

    /** Returns the side's masks, which are asked for once, or empty if the catalog would not say. */
    Optional<Masks> masks() {
        if (masks.isEmpty()) {
            masks = HiddenData.masks(this);
        }
        return masks;
    }

    ColumnType typeOf(String value) {
        return session.columns("(" + select(value + " AS snowshift_value") + ") snowshift_probe")
                .get(0)
                .type();
    }

    /** Keeps only the partitions that meet a condition, or all for null. They hold this many rows. */
    public void keepPartitions(@Nullable String condition, long rowsKept) {
        if (condition != null) {
            narrow(condition);
        }
        estimatedRows = rowsKept;
    }

    /** Returns a text that is the same in two runs only if all the rows are. It is empty for a side with any condition or lookup. */
    public Optional<String> changeMark() {
        return changeMark.filter(mark -> !isFiltered() && joins.isEmpty());
    }

    /** Returns the bytes that the warehouse has read for this side since the last call, if it will say. */
    OptionalLong takeBytesScanned() {
        Duration elapsed = Duration.ofNanos(System.nanoTime() - billedUntil);
        OptionalLong bytes = optional(() -> session.catalog().bytesScanned(elapsed), OptionalLong.empty());
        billedUntil = System.nanoTime();
        return bytes;
    }

    /** Asks the catalog for something that the check can do without. */
    private <T> T optional(Supplier<T> question, T unknown) {
        try {
            return question.get();
        } catch (SnowshiftException refused) {
            if (TransientFaults.isLostConnection(refused)) {
                throw refused;
            }
            Trace.origin(refused);
            restart();
            return unknown;
        }
    }

    /** Returns whether the columns have declared types, as those of a CSV file don't. */
    public boolean isTyped() {
        return rows.isTyped();
    }

    /** Returns SQL for the sum of a field's {@link #typed} values, which go by this name. */
    public String sum(Field field, String name) {
        return field.type().isInteger() ? dialect().hashing().sumOfIntegers(name) : "SUM(" + name + ")";
    }

    /** Returns SQL that is NULL where the field is, and that COUNT takes. Some engines refuse to count a large object. */
    public String countable(Field field) {
        Kind kind = field.type().kind();
        return kind == Kind.EXACT || kind.isFloat() || kind.isDateOrTimestamp()
                ? field.sql()
                : "CASE WHEN " + field.sql() + " IS NOT NULL THEN 1 END";
    }

    public boolean isFiltered() {
        return !conditions.isEmpty();
    }

    /** Returns a query on the kept rows, with any further conditions. */
    public String select(String list, String... more) {
        List<String> all = new ArrayList<>(conditions);
        all.addAll(List.of(more));
        return selectWhere(list, all);
    }

    /** Returns a query that counts the rows as if the side had no {@code where}, or empty if it has none. */
    public Optional<String> countUnfiltered() {
        return filters.isEmpty()
                ? Optional.empty()
                : Optional.of(selectWhere(
                        "COUNT(*)",
                        conditions.stream()
                                .filter(sql -> !filters.contains(sql))
                                .toList()));
    }

    /** Returns whether {@link #typed} gives a field's values as this kind. */
    public boolean holds(Field field, Kind kind) {
        return !rows.isTyped()
                || (Family.of(field.type().kind()) == Family.of(kind)
                        && field.type().kind() != Kind.BOOLEAN);
    }

    /** Returns SQL for a field as the number or time that it is, where a CSV file has its text. */
    public String typed(Field field) {
        if (!field.type().kind().isText()) {
            return field.sql();
        }
        rows.exposeNames();
        return rows.filterable(field);
    }

    private String selectWhere(String list, List<String> all) {
        return "SELECT " + list + " FROM " + from() + String.join("", joins.values())
                + (all.isEmpty() ? "" : " WHERE " + String.join(" AND ", all));
    }

    /** A CSV file's columns are settled one by one, so its text is never kept. */
    public String from() {
        if (from == null || !rows.isTyped()) {
            from = rows.from();
        }
        return from;
    }

    /** Returns whether it has a row at all, whatever the conditions. */
    public boolean hasRows() {
        return !session.list(dialect().firstRows("SELECT 1 FROM " + from(), 1), row -> true)
                .isEmpty();
    }

    /** A CSV row of nothing but separators is a spreadsheet's empty row, unless a typed side has rows of NULL too. */
    public void keepEmptyRowsBeside(OpenSide other) {
        if (!rows.isTyped() && other.rows.isTyped()) {
            String allNull = other.columns().stream()
                    .map(column -> other.dialect().quote(column.name()) + " IS NULL")
                    .collect(Collectors.joining(" AND "));
            rows.keepEmptyRowsIf(() -> !other.session
                    .list(other.dialect().firstRows(other.select("1", allNull), 1), row -> true)
                    .isEmpty());
        }
    }

    /** Moves on to a new snapshot. */
    public void restart() {
        if (Side.connectionOf(side) != null) {
            session.restartReading();
        }
        from = null;
    }

    /** Gives up the connection while the work waits, and then moves on to a new snapshot. */
    public void restartAfter(Runnable waiting) {
        if (Side.connectionOf(side) == null) {
            waiting.run();
        } else {
            session.leaveDuring(waiting);
        }
        from = null;
    }

    /** Returns whether both read the very same rows, so that comparing them would prove nothing. */
    boolean isSameAs(OpenSide other) {
        return conditions.equals(other.conditions) && rows.isSameAs(other.rows);
    }

    /** Returns a query that a person can paste to see the kept rows that meet this condition, if there can be one. */
    @Nullable
    String selectForPeople(String condition) {
        String what = rows.fromForPeople();
        if (what == null) {
            return null;
        }
        List<String> all = new ArrayList<>(rows.isTyped() ? boundConditions : List.of());
        all.add(condition);
        String more = hidden.stream()
                .map(column -> ", " + dialect().quote(column.name()))
                .collect(Collectors.joining());
        return "SELECT " + (more.isEmpty() ? "*" : what + ".*" + more) + "\nFROM " + what
                + String.join("", joins.values()) + "\nWHERE " + String.join("\n  AND ", all) + ";";
    }

    public SideSummary summary(@Nullable String findSql) {
        String filter = shownConditions.size() > 1
                ? "(" + String.join(") AND (", shownConditions) + ")"
                : shownConditions.stream().findFirst().orElse(null);
        return new SideSummary(Side.connectionOf(side), rows.kind(), rows.subject(), filter, findSql);
    }

    /** Returns what to call the side in a message. */
    @Override
    public String toString() {
        return rows.label();
    }

    @Override
    public void close() {
        session.close();
    }

    /** Returns what a dms side in this role is expected to hold, given the other side if that is open already. */
    public static DmsReader.Wanted wantedOf(Check check, Role role, @Nullable OpenSide other) {
        return other == null
                ? DmsReader.Wanted.of(check, role, List.of(), List::of)
                : DmsReader.Wanted.of(
                        check, role, other.columns(), () -> other.primaryKey().columns());
    }
}
