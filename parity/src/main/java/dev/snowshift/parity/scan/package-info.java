/**
 * Finds and counts the rows that differ. This package is internal.
 *
 * <p>{@code Scan} starts with every row as a suspect. Each of the first two steps takes {@code Suspects} and returns
 * fewer, and runs only if the chosen method calls for it:
 *
 * <ol>
 *   <li>{@code BucketSums} has each database count its rows and sum their hashes by bucket. Equal buckets are proven.
 *   <li>{@code RowHashes} fetches each suspect's key number and hash, or {@code WarehouseJoin} joins them inside the
 *       target.
 *   <li>{@code FetchedRows} fetches the values of the suspects that are left, and pairs them by key, on disk if they
 *       are many. {@code RowTally} takes their profiles meanwhile.
 *   <li>{@code Recheck} looks again at the differing keys of a live table, and {@code KeyCounter} counts the outcome.
 * </ol>
 *
 * <p>The invariant is that equal hashes prove rows equal, while unequal hashes only nominate them: their values
 * decide. The exception is a check with more differences than {@code max_fetch}, which counts them by their hashes if
 * unequal hashes are sure to mean unequal values. Each step must also see as many rows as the step before it did. If
 * it does not, a side has changed, and both are read again in one scan.
 *
 * <p>A <i>scan</i> is one query over a side. A <i>suspect</i> is a row that is not yet proven equal. A <i>slice</i> is
 * the keys or buckets that one query asks for.
 */
@NullMarked
package dev.snowshift.parity.scan;

import org.jspecify.annotations.NullMarked;
