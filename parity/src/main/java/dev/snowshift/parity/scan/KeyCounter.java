package dev.snowshift.parity.scan;

import dev.snowshift.parity.causes.MatchedRows;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts keys as they are judged, and passes each difference on. */
public final class KeyCounter {
    private final long[] changedByColumn;
    private final Consumer<Difference> listener;
    private final KeyWatcher watcher;
    private final SumDifferences sums;
    private final LateRows late;
    private final boolean pairsNearRows;
    private Both<Long> rows = new Both<>(0L, 0L);
    private long matched;
    private long changed;
    private long missing;
    private long extra;
    private long pending;
    private long duplicateKeys;
    private @Nullable KeyCounter sample;
    private @Nullable MatchedSample same;

    KeyCounter(CheckPlan plan, KeyWatcher watcher, Consumer<Difference> listener) {
        this.watcher = watcher;
        this.changedByColumn = new long[plan.pairs().size()];
        this.sums = new SumDifferences(plan);
        this.late = new LateRows(plan);
        this.pairsNearRows = plan.pairing().pairsNearRows();
        this.listener = listener;
    }

    public Counts counts() {
        return new Counts(rows.source(), rows.target(), matched, changed, missing, extra, pending, duplicateKeys);
    }

    /** Returns the counts as those of a whole table. */
    public TableCounts ofWholeTable() {
        return new TableCounts(
                counts(),
                IntStream.range(0, changedByColumn.length)
                        .mapToObj(this::changedIn)
                        .toList(),
                Map.of());
    }

    public SumDifferences sums() {
        return sums;
    }

    public LateRows late() {
        return late;
    }

    public long changedIn(int column) {
        return sample == null
                ? changedByColumn[column]
                : Math.round(
                        (double) sample.changedIn(column) * (double) changed / (double) Math.max(1, sample.changed));
    }

    /** Returns the counts of the keys that reached the listener, if those were only a sample. */
    public Optional<Counts> sample() {
        return Optional.ofNullable(sample).map(KeyCounter::counts);
    }

    /** Returns some rows that match, from among the keys that the listener could get. */
    public MatchedRows matchedRows() {
        return sample != null ? sample.matchedRows() : same == null ? MatchedRows.NONE : same.rows();
    }

    KeyCounter withColumnsFrom(KeyCounter sampled) {
        sample = sampled;

        return this;
    }

    /** Records how many rows each side had, and what the hashes proved of them. */
    void begin(Suspects suspects, Both<Long> fetched) {
        HashOnlyKeys unfetched = suspects.unfetched();
        rows = new Both<>(
                fetched.source() + suspects.provenRows() + unfetched.sourceRows(),
                fetched.target() + suspects.provenRows() + unfetched.targetRows());
        changed += unfetched.changed();
        missing += unfetched.missing();
        extra += unfetched.extra();
        matched += suspects.provenRows();
        duplicateKeys += pairsNearRows ? 0 : suspects.provenDuplicates();
    }

    void addSame(MatchedSample pairs) {
        matched += pairs.seen();
        same = pairs;
    }

    void addPending(long keys) {
        pending += keys;
    }

    void add(KeyGroup group, List<Difference> differences) {
        watcher.judged(group.key(), group.rows(Role.SOURCE), group.rows(Role.TARGET), differences);
        duplicateKeys += group.repeats() ? 1 : 0;
        matched += group.sourceRows();
        sums.add(group);
        for (Difference difference : differences) {
            if (difference.source() == null) {
                extra++;
            } else if (difference.target() == null) {
                matched--;
                missing++;
            } else {
                matched--;
                changed++;
                difference.changedColumns().forEach(column -> changedByColumn[column]++);
            }
            listener.accept(difference);
        }
    }
}
