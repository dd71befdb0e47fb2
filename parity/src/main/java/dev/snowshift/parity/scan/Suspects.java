package dev.snowshift.parity.scan;

import dev.snowshift.parity.value.Both;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What hashing has not proven equal. Every row outside the slices has an equal partner, or is among the unfetched.
 *
 * @param rows how many rows each side has in the slices; null if nothing has been counted yet
 * @param provenRows pairs of equal rows outside the slices
 * @param provenDuplicates keys that repeat outside the slices
 * @param equal the keys in the slices that are no suspects
 */
record Suspects(
        List<KeySlice> slices,
        @Nullable Both<Long> rows,
        long provenRows,
        long provenDuplicates,
        HashOnlyKeys unfetched,
        EqualKeys equal) {
    static final Suspects EVERYTHING = new Suspects(List.of(KeySlice.ALL), null, 0, 0);

    Suspects(List<KeySlice> slices, @Nullable Both<Long> rows, long provenRows, long provenDuplicates) {
        this(slices, rows, provenRows, provenDuplicates, HashOnlyKeys.NONE, EqualKeys.NONE);
    }

    /** Returns whether a scan of the slices saw as many rows as the one before it, which a changing side would not. */
    boolean rowCountsMatch(Both<Long> seen) {
        return rows == null || rows.equals(seen);
    }

    long mostRows() {
        return rows == null ? Long.MAX_VALUE : Math.max(rows.source(), rows.target()) - equal.drawn();
    }
}
