package dev.snowshift.parity.plan;

import dev.snowshift.connections.Kind;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * Gives each key a number below 2^60, by which rows are bucketed and asked for. Two keys may share one. Where the sides
 * number a key differently, its rows are only fetched for nothing. Counting from hashes alone needs the numbers to agree,
 * which {@link RowHashSql#decides} ensures.
 */
public sealed interface KeyNumbers permits RemainderKeyNumbers, HexKeyNumbers {
    /** A key has no number, so the check must start again with numbers that every key has. */
    final class UnlikeKey extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    static KeyNumbers choose(RowHashSql hashing, List<ColumnPair> pairs, Both<OpenSide> sides, boolean mayReadTails) {
        List<ColumnPair> key = pairs.stream().filter(ColumnPair::key).toList();
        Optional<KeyNumbers> integers =
                key.size() == 1 ? RemainderKeyNumbers.ofIntegers(key.get(0), sides) : Optional.empty();
        return integers.or(() -> mayReadTails && key.size() == 1 && hashing.coversKey()
                        ? HexKeyNumbers.find(Both.of(role -> hashing.text(role, key.get(0))), sides)
                        : Optional.empty())
                .orElseGet(() -> RemainderKeyNumbers.ofDigest(hashing, sides));
    }

    /** Returns SQL for a value that is the same for two rows of a side exactly when their keys are. */
    String key(Role role);

    /** Returns the kind of {@link #key}, which is an integer or text. */
    Kind keyKind();

    /** Returns true if the SQL for the key calls MD5. A query should then compute it once, in a subquery. */
    boolean isKeyExpensive();

    /** Returns SQL for the number of a {@link #key}. */
    String of(Role role, String key);

    /** Returns SQL for a row's number. */
    default String sql(Role role) {
        return of(role, key(role));
    }

    long read(ResultSet row, int column) throws SQLException;

    /** Returns what {@link #of} gives for this number, as a constant. */
    String constant(long number);

    /** Returns a condition that about half of the numbers meet. */
    String isLow(String number);

    /** Returns whether keys so seldom share a number that numbers can be counted in their place. */
    default boolean standForKeys() {
        return count() == RemainderKeyNumbers.RANGE;
    }

    /** Returns how many numbers there are. */
    long count();

    /** Returns a coarser numbering with about this many numbers, each of which is a bucket of keys. */
    KeyNumbers buckets(int wanted);
}
