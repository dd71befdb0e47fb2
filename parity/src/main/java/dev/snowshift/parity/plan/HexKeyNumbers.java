package dev.snowshift.parity.plan;

import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Numbers that are a key's last hex digits, which in UUIDs and surrogate keys are as random as a hash's. They stay text in
 * the database, and only the client reads them. Large tables have keys that share a number.
 */
record HexKeyNumbers(Both<Dialect> dialects, Both<String> keys, HexFormat letters, int digits) implements KeyNumbers {
    private static final int MOST_DIGITS = 12;
    private static final int GLANCE_ROWS = 1000;

    /** Returns the numbering, or empty unless the source's first keys all end in hex digits and no two end alike. */
    static Optional<KeyNumbers> find(Both<String> keys, Both<OpenSide> sides) {
        OpenSide source = sides.source();
        if (!source.dialect().hashing().tellsCaseApart()
                || !sides.target().dialect().hashing().tellsCaseApart()) {
            return Optional.empty();
        }
        List<HexKeyNumbers> spellings = Stream.of(HexFormat.of(), HexFormat.of().withUpperCase())
                .map(letters -> new HexKeyNumbers(sides.map(OpenSide::dialect), keys, letters, MOST_DIGITS))
                .toList();
        String sql = source.dialect().firstRows(source.select(spellings.get(0).sql(Role.SOURCE)), GLANCE_ROWS);
        List<String> tails = source.session().list(sql, row -> row.getString(1));
        return spellings.stream()
                .filter(spelling ->
                        tails.stream().distinct().filter(spelling::spells).count() == GLANCE_ROWS)
                .findFirst()
                .map(KeyNumbers.class::cast);
    }

    @Override
    public String key(Role role) {
        return keys.get(role);
    }

    @Override
    public Kind keyKind() {
        return Kind.TEXT;
    }

    @Override
    public boolean isKeyExpensive() {
        return false;
    }

    @Override
    public String of(Role role, String key) {
        return "COALESCE(" + dialects.get(role).hashing().tail(key, digits) + ", " + constant(0) + ")";
    }

    @Override
    public long read(ResultSet row, int column) throws SQLException {
        String tail = row.getString(column);
        if (!spells(tail)) {
            throw new UnlikeKey();
        }
        return HexFormat.fromHexDigitsToLong(tail);
    }

    @Override
    public String constant(long number) {
        return "'" + letters.toHexDigits(number, digits) + "'";
    }

    @Override
    public long count() {
        return 1L << (4 * digits);
    }

    @Override
    public KeyNumbers buckets(int wanted) {
        return new HexKeyNumbers(dialects, keys, letters, (int) Math.round(Math.log(wanted) / Math.log(16)));
    }

    private boolean spells(String tail) {
        for (int i = 0; i < tail.length(); i++) {
            char digit = tail.charAt(i);
            if (!HexFormat.isHexDigit(digit) || letters.toLowHexDigit(HexFormat.fromHexDigit(digit)) != digit) {
                return false;
            }
        }
        return tail.length() == digits;
    }

    /** The order of texts depends on each side's collation, and their codes do not. */
    @Override
    public String isLow(String number) {
        return "ASCII(" + number + ") < " + (int) '8';
    }
}
