package dev.snowshift.parity.scan;

import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.value.Both;
import java.util.stream.LongStream;

/** The key numbers whose hashes are not proven equal, and the cheapest way to judge them. */
final class DifferingKeys {
    /** Each slice is a scan, and past this many one scan of all the suspects is the cheaper. */
    private static final int MOST_SLICES = 24;

    /** This limits the differing keys, whose numbers are kept in memory. */
    private static final long MOST_KEYS = 2_000_000;

    /** Reading a row out costs about this many times as much as scanning past it. */
    private static final int FETCH_TO_SCAN_COST = 20;

    /** In a smaller table, counting each value in the source is quicker than fetching equal rows. */
    private static final long FEWEST_ROWS_TO_SAMPLE = 200_000;

    private static final int MOST_EQUAL_KEYS = 8192;
    private static final int EQUAL_KEYS_A_DIFFERENCE = 4;

    private final CheckPlan plan;
    private final boolean mayCount;
    private final long most;
    private final LongStream.Builder numbers = LongStream.builder();
    private final LongStream.Builder repeatedNumbers = LongStream.builder();
    private final LongStream.Builder firstEqual = LongStream.builder();
    private long equal;
    private long keys;
    private long repeated;
    private long repeatedInSource;
    private long repeatedInTarget;
    private long changed;
    private long missing;
    private long extra;

    /** If {@code mayCount}, keys that are too many to fetch may be counted from their hashes. */
    DifferingKeys(CheckPlan plan, boolean mayCount) {
        this.plan = plan;
        this.mayCount = mayCount;
        this.most = Math.min(MOST_KEYS, (long) MOST_SLICES * KeySlice.maxKeysPerQuery(plan));
    }

    /**
     * Returns how many keys are worth adding. The rest can be skipped, if duplicate keys came first and the totals are
     * set.
     */
    long most() {
        return most;
    }

    void add(long number, long inSource, long inTarget) {
        if (++keys <= most) {
            numbers.add(number);
        }
        if (inSource > 1 || inTarget > 1) {
            repeatedInSource += inSource;
            repeatedInTarget += inTarget;
            if (++repeated <= most) {
                repeatedNumbers.add(number);
            }
        } else if (inSource == inTarget) {
            changed++;
        } else {
            missing += inSource;
            extra += inTarget;
        }
    }

    /** Adds a key with one equal row on each side. Such keys must come in the order of their hashes. */
    void addEqual(long number) {
        if (++equal <= MOST_EQUAL_KEYS) {
            firstEqual.add(number);
        }
    }

    void setTotals(HashOnlyKeys single) {
        changed = single.changed();
        missing = single.missing();
        extra = single.extra();
    }

    /** Returns the suspects that are left. {@code seen} counts each side's rows among the earlier suspects. */
    Suspects narrow(Suspects wide, Both<Long> seen) {
        HashOnlyKeys single = new HashOnlyKeys(changed, missing, extra);
        long sourceRows = single.sourceRows() + repeatedInSource;
        long proven = wide.provenRows() + seen.source() - sourceRows;
        long budget = plan.check().maxFetch();
        if (mayCount
                && Math.max(seen.source(), seen.target()) > budget
                && keys > Math.min(most, budget)
                && repeated <= most) {
            Both<Long> rows = new Both<>(repeatedInSource, repeatedInTarget);
            return new Suspects(
                    KeySlice.ofKeys(plan, repeatedNumbers.build()),
                    rows,
                    proven,
                    wide.provenDuplicates(),
                    single,
                    EqualKeys.NONE);
        }
        long slices = keys / KeySlice.maxKeysPerQuery(plan);
        long scanned = seen.source() + wide.provenRows();
        if (keys > most || sourceRows + slices * scanned / FETCH_TO_SCAN_COST > seen.source()) {
            return new Suspects(wide.slices(), seen, wide.provenRows(), wide.provenDuplicates());
        }
        int drawn = equalKeysToFetch(scanned);
        Both<Long> rows = new Both<>(sourceRows + drawn, single.targetRows() + repeatedInTarget + drawn);
        return new Suspects(
                KeySlice.ofKeys(
                        plan,
                        LongStream.concat(numbers.build(), firstEqual.build().limit(drawn))),
                rows,
                proven - drawn,
                wide.provenDuplicates(),
                HashOnlyKeys.NONE,
                new EqualKeys(drawn, equal, seen.source()));
    }

    /** They only take up the room that is left in the last list, and so cost no scan. */
    private int equalKeysToFetch(long tableRows) {
        long room = Math.floorMod(-keys, KeySlice.maxKeysPerQuery(plan));
        long wanted = Math.min(Math.min(MOST_EQUAL_KEYS, equal), EQUAL_KEYS_A_DIFFERENCE * keys);
        return tableRows < FEWEST_ROWS_TO_SAMPLE ? 0 : (int) Math.min(room, wanted);
    }
}
