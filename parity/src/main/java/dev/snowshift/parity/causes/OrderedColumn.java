package dev.snowshift.parity.causes;

import dev.snowshift.parity.result.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the differing rows lie along a column that may grow with time. It chooses cuts at those rows, and the census says
 * how many of the source's rows lie between them.
 */
final class OrderedColumn {
    private static final int MOST_POSITIONS = 1 << 18;
    private static final int PARTS_OF_THE_MISSING = 32;
    private static final int FEWEST_IN_A_WINDOW = 3;

    /** A window holds no more than this part of the table, or it is not of the newest rows. */
    private static final double LARGEST_WINDOW = 0.1;

    private static final int SMALL_WINDOW_ROWS = 100;

    private final int column;
    private final ComparedColumn field;
    private final Ordering ordering;
    private final Positions differing = new Positions(MOST_POSITIONS);
    private final Positions missing = new Positions(MOST_POSITIONS);
    private final Positions stale = new Positions(MOST_POSITIONS);
    private long placed;
    private long unplaced;
    private CensusRequest.@Nullable Scale scale;

    OrderedColumn(int column, ComparedColumn field, Ordering ordering) {
        this.column = column;
        this.field = field;
        this.ordering = ordering;
    }

    int column() {
        return column;
    }

    ComparedColumn field() {
        return field;
    }

    Ordering ordering() {
        return ordering;
    }

    /** Adds a missing row, and returns its position. */
    OptionalLong addMissing(ParsedRow source) {
        OptionalLong position = add(source);
        if (position.isPresent()) {
            missing.add(position.getAsLong());
        }
        return position;
    }

    void addChanged(ParsedRow source, boolean isStale) {
        OptionalLong position = add(source);
        if (isStale && position.isPresent()) {
            stale.add(position.getAsLong());
        }
    }

    /** Returns whether enough rows differ, and their values are of this column's ordering. */
    boolean isUsable() {
        return differing.size() >= FEWEST_IN_A_WINDOW && placed > unplaced;
    }

    boolean hasStaleRows() {
        return stale.size() >= Share.FEWEST_IN_A_PATTERN;
    }

    /** Call it after the last row. */
    CensusRequest.Scale scale() {
        if (scale == null) {
            long horizon = ordering.horizon(differing.highest((differing.size() + 1) / 2));
            TreeSet<Long> cuts = new TreeSet<>();
            Stream.of(differing, missing, stale).forEach(rows -> cuts.addAll(windowStarts(rows)));
            if (missing.size() >= Share.FEWEST_IN_A_PATTERN) {
                int step = Math.max(2, missing.size() / PARTS_OF_THE_MISSING);
                for (int rank = 1; rank <= missing.size(); rank += step) {
                    cuts.add(missing.highest(rank));
                }
                cuts.add(missing.highest(1) + 1);
            }
            cuts.add(horizon);
            scale = new CensusRequest.Scale(column, List.copyOf(cuts.headSet(horizon, true)), OptionalInt.empty());
        }
        return scale;
    }

    /** Returns windows of the newest rows, with their changed and missing ones. */
    List<Share> newest(Census census) {
        double largest = Math.max(SMALL_WINDOW_ROWS, LARGEST_WINDOW * (double) census.rows());
        List<Share> all =
                windows(differing, windowStarts(differing), census.buckets().get(scale()));
        return all.stream()
                .filter(window -> window.rows() <= largest || window.equals(all.get(0)))
                .toList();
    }

    /** Returns whether most of the newest rows are missing. {@code all} is the table's missing rows. */
    boolean stopsShort(Census census, Share all) {
        return missing.size() > 0 && stopsShort(missing, census.buckets().get(scale()), all);
    }

    /** Returns the same of a part of the table, given its missing rows and its rows in each bucket. */
    boolean stopsShort(Positions lost, @Nullable SortedMap<Integer, Long> buckets, Share all) {
        return windows(lost, scale().cuts(), buckets).stream()
                .anyMatch(window -> window.hits() >= Share.FEWEST_IN_A_PATTERN
                        ? window.isMostlyLostIn(all)
                        : window.hits() == window.rows() && window.hits() == all.hits());
    }

    /** Returns false if, for each window of a part of the table, enough of its matching rows are known to lie there too. */
    boolean mayStopShort(Positions lost, Positions sampled, MatchedRows matched) {
        List<Long> cuts = scale().cuts();
        int future = sampled.from(cuts.get(cuts.size() - 1));
        return cuts.stream()
                .anyMatch(cut -> lost.from(cut) >= Share.FEWEST_IN_A_PATTERN
                        && lost.from(cut) > matched.leastRead(sampled.from(cut) - future));
    }

    OptionalLong positionOf(ParsedRow source) {
        return ordering.position(source.value(column));
    }

    /** Returns whether most of the latest rows in these buckets are stale. */
    boolean isMostlyStale(@Nullable SortedMap<Integer, Long> buckets, long tableRows) {
        Share all = new Share(stale.size(), tableRows);
        return windows(stale, windowStarts(stale), buckets).stream()
                .anyMatch(window -> window.hits() >= Share.FEWEST_IN_A_PATTERN && window.isMostlyLostIn(all));
    }

    /** Returns the runs of buckets in which every row is missing. Their ends may lie a little inside the true ones. */
    List<MissingStretch> gaps(Census census, Counts counts) {
        SortedMap<Integer, Long> buckets = census.buckets().get(scale());
        List<Long> cuts = scale().cuts();
        List<MissingStretch> gaps = new ArrayList<>();
        for (int start = 0; buckets != null && start < cuts.size() - 1; start++) {
            int end = start;
            while (end < cuts.size() - 1
                    && missing.from(cuts.get(end)) - missing.from(cuts.get(end + 1))
                            >= buckets.getOrDefault(end + 1, 0L)) {
                end++;
            }
            int first = missing.from(cuts.get(start));
            int beyond = missing.from(cuts.get(end));
            if (MissingStretch.isSystematic(first - beyond, counts)) {
                gaps.add(new MissingStretch(
                        first - beyond,
                        "from " + ordering.label(missing.highest(first)) + " to "
                                + ordering.label(missing.highest(beyond + 1)),
                        ordering != Ordering.COUNTER && end == cuts.size() - 1));
            }
            start = end;
        }
        return gaps;
    }

    private OptionalLong add(ParsedRow source) {
        // Most numbers are no times, and parsing them all would be slow.
        if (unplaced > placed + SMALL_WINDOW_ROWS) {
            return OptionalLong.empty();
        }
        Object value = source.value(column);
        OptionalLong position = ordering.position(value);
        if (position.isPresent()) {
            differing.add(position.getAsLong());
            placed++;
        } else if (value != null && ordering == Ordering.CODED_TIME) {
            unplaced++;
        }
        return position;
    }

    private static List<Long> windowStarts(Positions rows) {
        TreeSet<Long> starts = new TreeSet<>();
        for (int rank = FEWEST_IN_A_WINDOW; rank < 2 * rows.size(); rank = 2 * rank - 1) {
            starts.add(rows.highest(Math.min(rank, rows.size())));
        }
        return List.copyOf(starts);
    }

    /**
     * Returns the windows that run from these cuts to the newest row, the smallest first. A window is left out if its hits
     * thin out toward the newest row, as those of an old gap do.
     */
    private List<Share> windows(Positions hits, List<Long> starts, @Nullable SortedMap<Integer, Long> buckets) {
        if (buckets == null) {
            return List.of();
        }
        int future = scale().cuts().size();
        List<Share> all = starts.stream()
                .sorted(Comparator.reverseOrder())
                .filter(start -> scale().bucketOf(start) < future)
                .map(start -> new Share(hits.from(start), Census.rows(buckets, scale().bucketOf(start), future)))
                .filter(window -> window.hits() >= FEWEST_IN_A_WINDOW)
                .distinct()
                .toList();
        return all.stream()
                .filter(window -> all.stream()
                        .filter(inner -> 3 * inner.hits() <= window.hits())
                        .reduce((smaller, larger) -> larger)
                        .map(inner -> 1.5 * inner.rate() >= window.rate())
                        .orElse(true))
                .toList();
    }
}
