package dev.snowshift.parity.plan;

import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Numbers that are the remainder of an integer key, or else of the key's hash.
 *
 * @param integer the key's types, if it is one
 */
record RemainderKeyNumbers(
        Both<Dialect> dialects,
        Function<Role, String> keys,
        @Nullable Both<ColumnType> integer,
        long count) implements KeyNumbers {
    static final long RANGE = 1L << 60;

    /** Returns the numbering, or empty unless the key is an integer on both sides. */
    static Optional<KeyNumbers> ofIntegers(ColumnPair key, Both<OpenSide> sides) {
        Both<Optional<Field>> found = Both.of(role -> asInteger(key, role, sides.get(role)));
        if (key.agreement().readsSidesDifferently()
                || found.source().isEmpty()
                || found.target().isEmpty()) {
            return Optional.empty();
        }
        Both<Field> fields = found.map(Optional::orElseThrow);
        return Optional.of(new RemainderKeyNumbers(
                sides.map(OpenSide::dialect), role -> fields.get(role).sql(), fields.map(Field::type), RANGE));
    }

    static RemainderKeyNumbers ofDigest(RowHashSql hashing, Both<OpenSide> sides) {
        return new RemainderKeyNumbers(sides.map(OpenSide::dialect), hashing::keyDigest, null, RANGE);
    }

    @Override
    public String key(Role role) {
        return keys.apply(role);
    }

    @Override
    public Kind keyKind() {
        return integer == null ? Kind.TEXT : Kind.EXACT;
    }

    @Override
    public boolean isKeyExpensive() {
        return integer == null;
    }

    @Override
    public String of(Role role, String key) {
        Dialect dialect = dialects.get(role);
        String number = integer == null ? dialect.hashing().hashOfHex(key) : inRange(dialect, key, integer.get(role));
        return count == RANGE ? number : dialect.remainder(number, "" + count);
    }

    @Override
    public long read(ResultSet row, int column) throws SQLException {
        long number = row.getLong(column);
        if (number < 0 || number >= count) {
            throw new IllegalStateException("a key's number is out of range");
        }
        return number;
    }

    @Override
    public String constant(long number) {
        return Long.toString(number);
    }

    /** The number of buckets is a prime, since integer keys often come in steps. */
    @Override
    public KeyNumbers buckets(int wanted) {
        return new RemainderKeyNumbers(
                dialects,
                keys,
                integer,
                BigInteger.valueOf(wanted - 1L).nextProbablePrime().longValue());
    }

    private static Optional<Field> asInteger(ColumnPair key, Role role, OpenSide side) {
        Field field = key.field(role);
        if (field.type().isInteger()) {
            return Optional.of(field);
        }
        boolean spellsIntegers = field.type().kind().isText()
                && key.agreement().kind(role) == Kind.EXACT
                && side.rows().spellsIntegers(field);
        return spellsIntegers
                ? Optional.of(new Field(
                        field.name(), side.dialect().bigint(field.sql()), new ColumnType(Kind.EXACT, "bigint", 18, 0)))
                : Optional.empty();
    }

    /** Negative keys wrap round to the top of the range, and NULL is its middle. */
    private static String inRange(Dialect dialect, String value, ColumnType type) {
        // Redshift takes a remainder only between like types.
        boolean wide =
                type.precision() == 0 || (type.precision() > 18 && !type.name().matches("int8|bigserial"));
        String signed = wide
                ? dialect.bigint(dialect.remainder(value, dialect.literal(type.kind(), "" + RANGE)))
                : dialect.remainder(dialect.bigint(value), "" + RANGE);
        return "COALESCE(" + dialect.remainder("(" + signed + " + " + RANGE + ")", "" + RANGE) + ", " + RANGE / 2 + ")";
    }

    @Override
    public String isLow(String number) {
        return number + " < " + count() / 2;
    }
}
