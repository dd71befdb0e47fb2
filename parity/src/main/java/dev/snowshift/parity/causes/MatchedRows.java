package dev.snowshift.parity.causes;

import java.util.List;

/**
 * Some of the rows that match, chosen by the hash of their keys. They show which values are too common to hold the
 * differences, which spares counting those in the source.
 *
 * @param readEach how many matching rows were read one by one for each of these
 * @param inTableEach how many rows the table has for each that was read so, rather than summed in its bucket
 */
public record MatchedRows(List<? extends ParsedRow> rows, double readEach, double inTableEach) {
    public static final MatchedRows NONE = new MatchedRows(List.of(), 1, 1);

    /** A count is this far above its mean, in standard deviations, less than once in ten million tries. */
    private static final double DEVIATIONS = 5.7;
    /** As seldom does a sample have none of the rows of which it should have this many. */
    private static final double UNSEEN = 17;

    /** Returns how many such rows were read at least, given how many are in the sample. */
    long leastRead(long sampled) {
        return least(sampled, readEach);
    }

    /** Returns the same of the whole table. */
    long leastInTable(long sampled) {
        return least(sampled, readEach * inTableEach);
    }

    private long least(long sampled, double each) {
        double share = (double) sampled / Math.max(1, rows.size());
        double excess = DEVIATIONS * Math.sqrt((double) sampled * (1 - share)) + UNSEEN * share;
        return Math.max(sampled, (long) (each * ((double) sampled - excess)));
    }
}
