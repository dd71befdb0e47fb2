package dev.snowshift.parity.scan;

import dev.snowshift.parity.causes.MatchedRows;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.value.Role;
import java.util.ArrayList;
import java.util.List;

/** Keeps the first fetched rows that match. They come in the order of their keys' hashes, and so stand for all. */
final class MatchedSample {
    private static final int MOST_ROWS = 16_384;
    private static final long MOST_BYTES = 4 << 20;
    /** Reading more than this part of a table here would take longer than the counts that it spares. */
    private static final int TABLE_ROWS_EACH = 20;

    private final CheckPlan plan;
    private final long wanted;
    private final double seenEach;
    private final double inTableEach;
    private final List<PackedRow> kept = new ArrayList<>();
    private final long mostUnbiased;
    private long bytes;
    private long seen;

    MatchedSample(CheckPlan plan, Suspects suspects, long fetchedRows) {
        long tableRows = fetchedRows + suspects.provenRows();
        EqualKeys equal = suspects.equal();
        boolean listed = suspects.slices().stream().anyMatch(KeySlice::listsKeys);
        this.plan = plan;
        this.wanted = Math.min(MOST_ROWS, tableRows / TABLE_ROWS_EACH);
        // Any other keys in a list were chosen for their hashes, and are unlike the rest.
        this.mostUnbiased = listed ? equal.drawn() : Long.MAX_VALUE;
        this.seenEach = listed ? (double) equal.among() / equal.drawn() : 1;
        this.inTableEach = (double) tableRows / (double) (listed ? equal.hashedRows() : fetchedRows);
    }

    void add(PackedRow row) {
        seen++;
        if (kept.size() < wanted && bytes < MOST_BYTES) {
            PackedRow own = row.copy();
            kept.add(own);
            bytes += own.array().length;
        }
    }

    /** Returns how many rows were added. */
    long seen() {
        return seen;
    }

    MatchedRows rows() {
        return kept.isEmpty() || seen > mostUnbiased
                ? MatchedRows.NONE
                : new MatchedRows(
                        kept.stream()
                                .map(row -> new Row(
                                        plan.pairs(),
                                        Role.SOURCE,
                                        row,
                                        plan.pairs().size()))
                                .toList(),
                        seenEach * (double) seen / kept.size(),
                        inTableEach);
    }
}
