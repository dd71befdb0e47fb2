package dev.snowshift.parity.plan;

import dev.snowshift.connections.Column;
import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.Session;
import dev.snowshift.parity.value.Agreement;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.List;
import java.util.function.Supplier;

/**
 * The parity hash summed over a whole table, for callers that run it themselves. Equal counts and sums prove the
 * covered columns equal. Unequal ones prove a difference only if no covered column is JSON or an interval, which each
 * engine spells in its own way.
 */
public final class Checksum {
    private final RowHashSql hashing;
    private final Both<Dialect> dialects;

    /**
     * The sessions must be in autocommit mode, since a failed calibration would abort a transaction. They are queried
     * only for kinds of column that this {@link Calibration} has not tried on their connections.
     *
     * @param sourceTable gives any table that the source's session can read, quoted
     */
    public Checksum(
            Both<Session> sessions, List<Both<Column>> columns, Supplier<String> sourceTable, Calibration calibration) {
        this.dialects = sessions.map(Session::dialect);
        List<ColumnPair> pairs = columns.stream().map(this::pair).toList();
        // The sides calibrate at once, and the supplier may use the source's session, so the target's thread must not
        // call it.
        Both<Supplier<String>> tables = new Both<>(sourceTable, () -> "");
        this.hashing = new RowHashSql(
                pairs,
                Both.of(role -> new RowHashSql.Bench(sessions.get(role), tables.get(role), () -> {})),
                calibration);
    }

    /** Returns source columns that the sum does not cover. */
    public List<String> uncovered() {
        return hashing.streamed().stream().map(ColumnPair::name).toList();
    }

    /** Returns which connection failed calibration for which columns, and how. */
    public List<String> doubts() {
        return hashing.doubts();
    }

    /** Returns a select list of two numbers: the count of rows, and the sum of their hashes. */
    public String selectList(Role role) {
        Dialect dialect = dialects.get(role);
        return "COUNT(*), COALESCE("
                + dialect.hashing().sumOfIntegers(dialect.hashing().hash(hashing.rowText(role, "''"))) + ", 0)";
    }

    private ColumnPair pair(Both<Column> column) {
        Both<Field> fields = Both.of(role -> new Field(
                column.get(role).name(),
                dialects.get(role).quote(column.get(role).name()),
                column.get(role).type()));
        return new ColumnPair(
                fields.source(),
                fields.target(),
                Agreement.plain(
                        column.source().type().kind(), column.target().type().kind()),
                false,
                false);
    }
}
