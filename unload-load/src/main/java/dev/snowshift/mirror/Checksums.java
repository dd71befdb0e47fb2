package dev.snowshift.mirror;

import static java.util.stream.Collectors.joining;

import dev.snowshift.connections.Column;
import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.Kind;
import dev.snowshift.connections.Session;
import dev.snowshift.connections.snowflake.SnowflakeType;
import dev.snowshift.parity.plan.Checksum;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The queries that count and hash a load's rows on each side, with the parity hash.
 *
 * <p>No two engines print JSON alike. So a SUPER value is proven by the MD5 of the text that Snowflake parsed, which
 * the staged table holds for the rows that move, and {@link SuperDigests} for the others.
 *
 * @param row hashes every column; null if only counts are wanted
 * @param key hashes the key alone; null unless {@link LoadPlan#mayMeetOldVersions} and hashes are wanted
 */
record Checksums(
        LoadPlan plan, @Nullable Checksum row, @Nullable Checksum key) {
    private static final ColumnType TEXT = SnowflakeType.varchar(0).columnType();

    record Sum(long rows, BigInteger hashes) {
        static Sum read(Session session, String sql) {
            return session.list(sql, Sum::of).get(0);
        }

        static Sum of(ResultSet row) throws SQLException {
            return new Sum(row.getLong(1), new BigInteger(row.getString(2)));
        }

        Sum plus(Sum other) {
            return new Sum(rows + other.rows, hashes.add(other.hashes));
        }
    }

    /** Returns the columns of the rows that move, as each side's query names them. */
    static List<Both<Column>> movedPairs(LoadPlan plan) {
        return IntStream.range(0, plan.columns().size())
                .mapToObj(i -> {
                    MirroredColumn column = plan.columns().get(i);
                    return column.isVariant()
                            ? new Both<>(
                                    new Column(column.source().name(), TEXT),
                                    new Column(StagedTable.digestColumn(i), TEXT))
                            : pair(column);
                })
                .toList();
    }

    static List<Both<Column>> keyPairs(LoadPlan plan) {
        return plan.key().stream()
                .filter(column -> !column.isVariant())
                .map(Checksums::pair)
                .toList();
    }

    private static Both<Column> pair(MirroredColumn column) {
        if (column.isLarge()) {
            return new Both<>(new Column(column.source().name(), TEXT), new Column(digestOfBytes(column), TEXT));
        }
        return new Both<>(
                isHashedAsText(column) ? new Column(column.source().name(), TEXT) : column.source(),
                new Column(column.name(), column.type().columnType()));
    }

    private static boolean isHashedAsText(MirroredColumn column) {
        return column.isLarge()
                || Set.of(Kind.JSON, Kind.INTERVAL, Kind.UUID)
                        .contains(column.source().type().kind());
    }

    String ofMovedRows() {
        return select(row, Role.SOURCE, asHashed(plan.movedRows()));
    }

    String ofStagedRows() {
        return select(row, Role.TARGET, withDigests(plan.stagedSql()));
    }

    String ofWholeSource() {
        return row == null
                ? counts(MirroredColumn::sourceSql, plan.scopeRows())
                : select(row, Role.SOURCE, asHashed(plan.scopeRows()));
    }

    String ofWholeTarget() {
        String rows = new KeyMerge(plan).outcome();
        return row == null ? counts(MirroredColumn::sql, rows) : select(row, Role.TARGET, withDigests(rows));
    }

    /** Returns a side's sums as they stand, by group, each followed by the group's label. */
    String byGroup(Role side, String label, String group) {
        return "SELECT " + Objects.requireNonNull(row).selectList(side) + ", " + label + "\nFROM "
                + side.pick(asHashed(plan.scopeRows()), withDigests(new SuperDigests(plan).targetRows()))
                + "\nGROUP BY " + group;
    }

    Checksums of(LoadPlan narrowed) {
        return new Checksums(narrowed, row, key);
    }

    String ofSourceOutsideScope() {
        return select(key, Role.SOURCE, asHashed(new KeyMerge(plan).sourceRowsOutsideScope()));
    }

    String ofTargetOutsideScope() {
        return select(key, Role.TARGET, withDigests(new KeyMerge(plan).targetRowsOutsideScope()));
    }

    private static String select(@Nullable Checksum checksum, Role side, String from) {
        return "SELECT " + (checksum == null ? "COUNT(*), 0" : checksum.selectList(side)) + "\nFROM " + from;
    }

    /** Version 0.1.0 loaded a NULL SUPER as the JSON null. Counting the NULLs finds such rows without any hash. */
    private String counts(Function<MirroredColumn, String> name, String rows) {
        return plan.columns().stream()
                .filter(MirroredColumn::isVariant)
                .map(column -> " + COUNT(CASE WHEN " + name.apply(column) + " IS NULL THEN 1 END)")
                .collect(joining("", "SELECT COUNT(*), 0", "\nFROM " + rows));
    }

    private String withDigests(String rows) {
        String digests = plan.columns().stream()
                .filter(column -> row != null && column.isLarge() && !column.isVariant())
                .map(column -> ", " + LargeValues.targetDigest(column, column.sql()) + " AS "
                        + MirrorSql.SNOWFLAKE.quote(digestOfBytes(column)))
                .collect(joining());
        return digests.isEmpty() ? rows : "(SELECT *" + digests + " FROM " + rows + ")";
    }

    private static String digestOfBytes(MirroredColumn column) {
        return "snowshift bytes " + LoadId.digest(column.name());
    }

    private String asHashed(String rows) {
        if (row == null || plan.columns().stream().noneMatch(Checksums::isHashedAsText)) {
            return rows;
        }
        return plan.columns().stream()
                .map(column -> (isHashedAsText(column) ? hashedText(column) + " AS " : "") + column.sourceSql())
                .collect(joining(", ", "(SELECT ", " FROM " + rows + ") hashed"));
    }

    private static String hashedText(MirroredColumn column) {
        if (column.isLarge()) {
            return LargeValues.sourceDigest(column);
        }
        String text =
                MirrorSql.REDSHIFT.text(column.sourceSql(), column.source().type());
        return column.isVariant() ? MirrorSql.REDSHIFT.hashing().md5(text) : text;
    }
}
