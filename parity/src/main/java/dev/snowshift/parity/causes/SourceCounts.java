package dev.snowshift.parity.causes;

import dev.snowshift.config.support.Background;
import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.value.Both;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * What the causes ask of the source. The census runs while they are looked for, and each answer waits for it only if it must.
 * A session takes one statement at a time, so any other query must {@link #await} it.
 */
final class SourceCounts {
    /** Fewer differences make no pattern, and are not worth a scan of the source. */
    static final int FEWEST_DIFFERENCES = 3;
    /** The source counts the values of this many columns that have no changes, at most. */
    private static final int MOST_COUNTED = 60;

    private static final int MOST_MAPPED = 10;

    private final TableFacts facts;
    private final Segments tallies;
    private final long sourceRows;
    /** It is empty if the source refused. */
    private final CompletableFuture<Optional<Census>> census;

    private final boolean isAsked;
    private final Map<Integer, Long> knownValues;
    private final List<Integer> segments;
    private Census ofMappedColumns = Census.NONE;

    SourceCounts(DifferingRows rows, List<RowPair> changedRows, Counts counts, TableFacts facts) {
        this.facts = facts;
        this.tallies = rows.segments;
        this.sourceRows = counts.comparedInSource();
        this.isAsked = isWorthAScan(rows, changedRows, counts);
        CensusRequest request = isAsked ? request(rows, counts) : CensusRequest.NOTHING;
        this.knownValues = new HashMap<>(facts.knownSourceValues());
        knownValues.keySet().retainAll(request.counted());
        this.segments = request.segments();
        this.census = isAsked
                ? Background.supply(() -> facts.census(request))
                : CompletableFuture.completedFuture(Optional.of(Census.NONE));
    }

    /** Returns the census, which knows nothing if the source was not asked or refused. */
    Census await() {
        return Both.result(census).orElse(Census.NONE);
    }

    boolean wasRefused() {
        return Both.result(census).isEmpty();
    }

    /** Returns how many of a column's values are not NULL, if they were counted. */
    OptionalLong values(int column) {
        Long values = knownValues.containsKey(column)
                ? knownValues.get(column)
                : await().values().get(column);
        return values == null ? OptionalLong.empty() : OptionalLong.of(values);
    }

    /** Has the rows counted by value in these columns. That costs a statement only if the census has not done it. */
    void countByValue(List<Integer> columns) {
        List<Integer> wanted = columns.stream()
                .limit(MOST_MAPPED)
                .filter(column -> !segments.contains(column))
                .toList();
        if (isAsked && !wanted.isEmpty() && !wasRefused()) {
            ofMappedColumns = facts.census(
                            new CensusRequest(OptionalInt.empty(), List.of(), List.of(), wanted, Optional.empty()))
                    .orElse(Census.NONE);
        }
    }

    /** Returns how many rows have a value, given by its identity, if the column's values were counted. NULLs always are. */
    OptionalLong rowsWith(int column, Optional<Object> value) {
        OptionalLong counted = (segments.contains(column) ? await() : ofMappedColumns).rowsWith(column, value);
        return counted.isPresent() || value.isPresent()
                ? counted
                : values(column).stream().map(values -> sourceRows - values).findFirst();
    }

    /** Returns a number that {@link #rowsWith} is not below, with no query. */
    long leastRowsWith(int column, Optional<Object> value) {
        return tallies.leastRowsWith(column, value);
    }

    /** Returns how many of the source's rows were judged. */
    long rows() {
        return sourceRows;
    }

    private static boolean isWorthAScan(DifferingRows rows, List<RowPair> changedRows, Counts counts) {
        return counts.differing() >= FEWEST_DIFFERENCES
                || rows.hours()
                        .filter(hours ->
                                rows.unpaired.hasExtraKeys(counts) || PartialPeriod.isLikely(hours, changedRows))
                        .isPresent();
    }

    private static CensusRequest request(DifferingRows rows, Counts counts) {
        boolean manyUnpaired = Math.max(counts.missing(), counts.extra()) >= Share.FEWEST_IN_A_PATTERN;
        // Rows that are paired again may differ in any column.
        boolean countsAll = manyUnpaired || Math.min(counts.missing(), counts.extra()) > 0;
        Optional<OrderedColumn> arrival = rows.newest.arrivalOfTheMissing(counts);
        return new CensusRequest(
                rows.hours().stream().mapToInt(HourlyCounts::column).findFirst(),
                IntStream.range(0, rows.fields.size())
                        .filter(i -> rows.changes.get(i).total() > 0 || (countsAll && i < MOST_COUNTED))
                        .boxed()
                        .toList(),
                rows.newest.scales(counts),
                rows.segments.candidates(counts, arrival),
                arrival.map(OrderedColumn::scale));
    }
}
