package dev.snowshift.connections.postgresql;

import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.HashDialect;
import dev.snowshift.connections.Kind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

record PostgresHashDialect(PostgresDialect dialect) implements HashDialect {
    /** A function takes at most 100 arguments. */
    private static final int FIELDS_PER_CALL = 49;

    /** Returns two arguments, of which concat_ws skips the one that is NULL. */
    @Override
    public String field(String value, ColumnType type) {
        return PostgresDialect.printsStandardText(type)
                ? value + ", CASE WHEN " + value + " IS NULL THEN '' END"
                : HashDialect.super.field(value, type);
    }

    /** Each {@code ||} would copy all that came before it. */
    @Override
    public String joinFields(List<String> fields) {
        List<String> calls = new ArrayList<>();
        for (int start = 0; start < fields.size(); start += FIELDS_PER_CALL) {
            List<String> some = fields.subList(start, Math.min(fields.size(), start + FIELDS_PER_CALL));
            calls.add("concat_ws('|', " + String.join(", ", some) + ")");
        }
        return calls.size() == 1 ? calls.get(0) : joinFields(calls);
    }

    @Override
    public String hashOfHex(String hex) {
        return "('x' || " + last15Digits(hex) + ")::bit(60)::bigint";
    }

    /** The client reads hex digits far quicker than the server. */
    @Override
    public String selectableHash(String joined) {
        return last15Digits(md5OfFields(joined));
    }

    @Override
    public long readHash(ResultSet row, int column) throws SQLException {
        return HexFormat.fromHexDigitsToLong(row.getString(column));
    }

    /** A window would sort the whole table, and this looks into one group at a time. */
    @Override
    public Optional<String> countRepeated(String key, Kind kind, String condition) {
        String number = kind.isText() ? "hashtextextended(" + key + " COLLATE \"C\", 0)" : key;
        return Optional.of("(SELECT COUNT(*) FROM (SELECT FROM (SELECT unnest(array_agg(" + number + ") FILTER (WHERE "
                + condition + ")) AS one) listed GROUP BY one HAVING COUNT(*) > 1) repeated)");
    }

    @Override
    public boolean tellsCaseApart() {
        return true;
    }

    @Override
    public Optional<String> selectPayload(int bytes) {
        return Optional.of("SELECT repeat(md5(''), " + bytes / 32 + ")");
    }

    /** Without an OFFSET, the planner inlines the subquery, and sorts whole rows before it hashes them. */
    @Override
    public String once(String select) {
        return select + " OFFSET 0";
    }

    private static String last15Digits(String md5) {
        return "right(" + md5 + ", -17)";
    }
}
