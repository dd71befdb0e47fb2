package dev.snowshift.connections;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The SQL by which one engine hashes rows and sums the hashes. Every engine must give the same hash for the same values, and
 * a check tests that on constants before it relies on it. Arguments are SQL expressions, as in {@link Dialect}.
 */
public interface HashDialect {
    /** Returns the same engine's quoting, literals and types. */
    Dialect dialect();

    /** Returns SQL for the last 15 digits of 32 hex digits, as an integer. */
    String hashOfHex(String hex);

    /** Returns whether {@link Dialect#text} can be hashed for this type. If not, its values come to the client. */
    default boolean canHash(ColumnType type) {
        return true;
    }

    /** Returns a text as {@link #joinFields} takes it, with nothing for NULL. */
    default String field(String text) {
        return "COALESCE(" + text + ", '')";
    }

    /** Returns a value's standard text, as {@link #joinFields} takes it. */
    default String field(String value, ColumnType type) {
        return field(dialect().text(value, type));
    }

    /** Returns SQL for the {@link #field}s with {@code |} between them. */
    default String joinFields(List<String> fields) {
        List<String> parts = new ArrayList<>();
        fields.forEach(field -> parts.addAll(List.of("'|'", field)));
        return fields.size() == 1
                ? fields.get(0)
                : dialect().concat(parts.subList(1, parts.size()).toArray(String[]::new));
    }

    /** Returns SQL for the MD5 of the text's UTF-8, in lower-case hex. */
    default String md5(String text) {
        return "MD5(" + text + ")";
    }

    /** Returns the same as {@link #md5} for the result of {@link #joinFields}, but never NULL. */
    default String md5OfFields(String joined) {
        return md5(joined);
    }

    /** Returns SQL for the last 60 bits of {@link #md5OfFields}. */
    default String hash(String joined) {
        return hashOfHex(md5OfFields(joined));
    }

    /** Returns what to select so that {@link #readHash} gets the {@link #hash}. */
    default String selectableHash(String joined) {
        return hash(joined);
    }

    default long readHash(ResultSet row, int column) throws SQLException {
        return row.getLong(column);
    }

    /** Returns whether texts that differ in letter case are unequal by default, so that rows can be grouped by them. */
    default boolean tellsCaseApart() {
        return false;
    }

    /** Returns the last characters of a text. */
    default String tail(String text, int count) {
        return "RIGHT(" + text + ", " + count + ")";
    }

    /**
     * Returns an aggregate that counts the keys which more than one row has, among the rows that meet a condition. It may
     * hold a number for each row in memory. It is empty if the engine has nothing quicker than a window.
     */
    default Optional<String> countRepeated(String key, Kind kind, String condition) {
        return Optional.empty();
    }

    /** Returns SQL for an exact sum of integers, such as hashes, that may overflow 64 bits. */
    default String sumOfIntegers(String value) {
        return "SUM(" + value + ")";
    }

    /** Returns a subquery whose columns are worked out once a row, however often the outer query names them. */
    default String once(String select) {
        return select;
    }

    /** Returns a query for one row of constants, worked out by the same part of the engine that reads {@code from}. */
    default String selectConstants(String selectList, String from) {
        return "SELECT " + selectList;
    }

    /** Wraps a constant in {@link #selectConstants}, so that the planner can't work it out by itself. */
    default String opaque(String constant) {
        return constant;
    }

    /**
     * Returns a query for about this many bytes, to time the link. Only a row store has one: no other sends rows
     * cheaply.
     */
    default Optional<String> selectPayload(int bytes) {
        return Optional.empty();
    }

    /** Returns the most bytes that a concatenation is sure to hold. */
    default int mostTextBytes() {
        return 65_535;
    }
}
