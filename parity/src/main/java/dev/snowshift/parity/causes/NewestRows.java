package dev.snowshift.parity.causes;

import dev.snowshift.config.support.ColumnNameHints;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.result.Evidence;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Follows the differing rows along each column that may grow with time, to tell whether a load or its updates have stopped. */
final class NewestRows {
    private static final int MOST_COLUMNS = 6;
    private static final Pattern NAMES_A_TIME = Pattern.compile("(?i)time|date|day|epoch|(^|_)(at|ms|ts|dt)$");

    private final List<OrderedColumn> columns;
    private final OptionalInt created;
    private final BitSet lastChanges = new BitSet();

    NewestRows(List<ComparedColumn> fields) {
        List<OrderedColumn> found = new ArrayList<>();
        int firstKey = IntStream.range(0, fields.size())
                .filter(i -> fields.get(i).key())
                .findFirst()
                .orElse(0);
        for (int i = 0; i < fields.size(); i++) {
            ComparedColumn field = fields.get(i);
            lastChanges.set(i, isLastChange(field));
            if (field.isTime() && HourlyCounts.isOfTheRow(field)) {
                found.add(new OrderedColumn(i, field, Ordering.TIME));
            } else if (field.sourceKind() == Kind.EXACT) {
                boolean counts = StaleRows.isVersion(field) || (i == firstKey && !namesATime(field));
                found.add(new OrderedColumn(i, field, counts ? Ordering.COUNTER : Ordering.CODED_TIME));
            }
        }
        found.sort(Comparator.comparingInt(NewestRows::rank));
        this.columns = found;
        this.created = found.stream()
                .filter(column -> column.ordering() == Ordering.TIME && rank(column) == 0)
                .mapToInt(OrderedColumn::column)
                .findFirst();
    }

    /** Adds a missing row, and returns its position along the {@link #leading} column. */
    OptionalLong missing(ParsedRow source) {
        OptionalLong leading = OptionalLong.empty();
        for (int i = columns.size() - 1; i >= 0; i--) {
            leading = columns.get(i).addMissing(source);
        }
        return leading;
    }

    void changed(ParsedRow source, ParsedRow target, List<Integer> changed) {
        for (OrderedColumn ordered : columns) {
            int column = ordered.column();
            ordered.addChanged(
                    source,
                    lastChanges.get(column)
                            && changed.contains(column)
                            && wasUpdated(source, ordered)
                            && StaleRows.isOlder(
                                    new ValueChange(source.value(column), target.value(column), changed.size() > 1)));
        }
    }

    /** Returns the column that best says when a row arrived. */
    Optional<OrderedColumn> leading() {
        return columns.stream().findFirst().filter(OrderedColumn::isUsable);
    }

    /** Returns the {@link #leading} column, if enough rows are missing for one value's newest to be among them. */
    Optional<OrderedColumn> arrivalOfTheMissing(Counts counts) {
        return leading().filter(any -> counts.missing() >= Share.FEWEST_IN_A_PATTERN);
    }

    /** Returns whether every one of the source's rows has changed, so that the newest need no counting. */
    private static boolean haveAllChanged(Counts counts) {
        return counts.matched() == 0 && counts.missing() == 0;
    }

    /** The census waits for these, and each sorts its column's positions. */
    List<CensusRequest.Scale> scales(Counts counts) {
        return usable().parallel()
                .filter(column -> !haveAllChanged(counts) || column.hasStaleRows())
                .flatMap(column -> Stream.of(column.scale(), updates(column)))
                .distinct()
                .toList();
    }

    /** Returns the column by which most of the recent updates are stale, if there is one. */
    Optional<ComparedColumn> staleBy(Census census) {
        return usable().filter(column -> column.hasStaleRows()
                        && column.isMostlyStale(census.buckets().get(updates(column)), census.rows()))
                .map(OrderedColumn::field)
                .findFirst();
    }

    /** If the updates are known to be stale, the times of the last change have no more to say. */
    List<Evidence.Window> windows(Census census, Counts counts, boolean updatesAreStale) {
        return arrivals()
                .filter(column -> !(updatesAreStale && isLastChange(column.field())))
                .flatMap(column -> haveAllChanged(counts)
                        ? Stream.of(new Share(counts.changed(), counts.changed()))
                        : column.newest(census).stream())
                .map(window -> new Evidence.Window(window.rows(), window.hits()))
                .distinct()
                .toList();
    }

    boolean areMissing(Census census, Share allMissing) {
        return arrivals().anyMatch(column -> column.stopsShort(census, allMissing));
    }

    Stream<MissingRange> ranges(Census census, Counts counts) {
        return arrivals().map(column -> new MissingRange(column.field(), column.gaps(census, counts)));
    }

    private Stream<OrderedColumn> usable() {
        return columns.stream().filter(OrderedColumn::isUsable).limit(MOST_COLUMNS);
    }

    /** A row's version orders its own changes, and not the table's rows. */
    private Stream<OrderedColumn> arrivals() {
        return usable().filter(column -> !isVersionCounter(column));
    }

    /** New rows may go on arriving while the updates do not, so rows that were never updated are left out. */
    private CensusRequest.Scale updates(OrderedColumn column) {
        return column.hasStaleRows() && column.ordering() == Ordering.TIME
                ? new CensusRequest.Scale(column.column(), column.scale().cuts(), created)
                : column.scale();
    }

    /** Picks the same rows as {@link #updates} does. */
    private boolean wasUpdated(ParsedRow source, OrderedColumn column) {
        return created.isEmpty()
                || column.ordering() != Ordering.TIME
                || (source.value(column.column()) instanceof LocalDateTime changed
                        && source.value(created.getAsInt()) instanceof LocalDateTime made
                        && changed.isAfter(made));
    }

    private static int rank(OrderedColumn column) {
        ComparedColumn field = column.field();
        if (isVersionCounter(column)) {
            return 4;
        } else if (column.ordering() == Ordering.COUNTER) {
            return 2;
        } else if (column.ordering() == Ordering.CODED_TIME && !namesATime(field)) {
            return 5;
        }
        return isLastChange(field) || (field.isTime() && !HourlyCounts.isArrival(field)) ? 3 : field.isTime() ? 0 : 1;
    }

    private static boolean isVersionCounter(OrderedColumn column) {
        return column.ordering() == Ordering.COUNTER && StaleRows.isVersion(column.field());
    }

    private static boolean isLastChange(ComparedColumn field) {
        return StaleRows.isVersion(field) || (namesATime(field) && ColumnNameHints.isLastChange(field.name()));
    }

    private static boolean namesATime(ComparedColumn field) {
        return NAMES_A_TIME.matcher(field.name()).find();
    }
}
