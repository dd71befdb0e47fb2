package dev.snowshift.parity.causes;

import dev.snowshift.config.support.Chance;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.result.Breakdown;
import dev.snowshift.parity.result.Cell;
import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.result.RowDifference;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the differing rows by the value of each column that has few, and finds the values that hold the differences. */
final class Segments {
    private static final int MOST_COLUMNS = 40;
    private static final int LONGEST_VALUE = 100;
    private static final int MOST_LISTED = 10;
    private static final int MOST_POSITIONS = 2048;

    /** A segment's rows differ at least this many times as often as the others. */
    private static final int LEAST_CONTRAST = 3;

    /** The rows that have one value. */
    private static final class Tally {
        final @Nullable Object value;
        final HourlyCounts.Tally byKind = new HourlyCounts.Tally();
        final Positions missing = new Positions(MOST_POSITIONS);
        /** Where the rows lie that have the value in the sample of matching rows. */
        final Positions matchedAt = new Positions(MOST_POSITIONS);

        long matched;

        Tally(@Nullable Object value) {
            this.value = value;
        }

        long most() {
            return Math.max(byKind.changed, Math.max(byKind.missing, byKind.extra));
        }

        long of(RowDifference.Kind kind) {
            return byKind.of(kind);
        }

        /** A row that is missing can't have changed, so a lost segment must not make the others stand out. */
        long ableToDiffer(RowDifference.Kind kind, long inSource) {
            return kind == RowDifference.Kind.CHANGED && inSource > 0
                    ? Math.max(1, inSource - byKind.missing)
                    : inSource;
        }

        void add(RowDifference.Kind kind, OptionalLong position) {
            byKind.add(kind);
            if (position.isPresent()) {
                missing.add(position.getAsLong());
            }
        }
    }

    /** The tally for each spelling in one side's column, so that a value that repeats is parsed once. */
    private record Spellings(int column, Map<@Nullable Object, Tally> known) {}

    private final List<ComparedColumn> fields;
    private final Map<Integer, Map<Optional<Object>, Tally>> columns = new LinkedHashMap<>();
    private final HourlyCounts.Tally totals = new HourlyCounts.Tally();
    /** By kind of difference and column, the rows that are NULL. A column with many values has no other segment. */
    private final Map<RowDifference.Kind, long[]> nulls = new EnumMap<>(RowDifference.Kind.class);

    private Both<Spellings[]> spellings;
    private MatchedRows matched = MatchedRows.NONE;

    Segments(List<ComparedColumn> fields) {
        this.fields = fields;

        boolean singleKey = fields.stream().filter(ComparedColumn::key).count() == 1;
        for (int i = 0; i < fields.size(); i++) {
            Kind kind = fields.get(i).sourceKind();
            boolean isLabel = kind.isText()
                    || kind == Kind.BOOLEAN
                    || kind == Kind.UUID
                    || (kind == Kind.EXACT && fields.get(i).targetType().scale() <= 0);
            if (isLabel && !(singleKey && fields.get(i).key())) {
                columns.put(i, new LinkedHashMap<>());
            }
        }
        this.spellings = Both.of(role -> columns.keySet().stream()
                .map(column -> new Spellings(column, new HashMap<>()))
                .toArray(Spellings[]::new));
    }

    /** {@code position} is a missing row's place along the column that says when it arrived. */
    void add(RowDifference.Kind kind, ParsedRow row, OptionalLong position) {
        totals.add(kind);
        Role role = kind == RowDifference.Kind.EXTRA ? Role.TARGET : Role.SOURCE;
        if (kind != RowDifference.Kind.CHANGED) {
            long[] nullsOfKind = nulls(kind);
            for (int i = 0; i < nullsOfKind.length; i++) {
                nullsOfKind[i] += row.isNull(i) ? 1 : 0;
            }
        }
        for (Spellings column : spellings.get(role)) {
            Tally tally = tally(role, row, column, Census.MOST_SEGMENTS);
            if (tally != null) {
                tally.add(kind, position);
            }
        }
    }

    void addMatched(MatchedRows sample, Optional<OrderedColumn> arrival) {
        matched = sample;
        for (ParsedRow row : sample.rows()) {
            OptionalLong position = arrival.isPresent() ? arrival.get().positionOf(row) : OptionalLong.empty();
            for (Spellings column : spellings.source()) {
                // The values of the extra rows come on top of the source's.
                Tally tally = tally(Role.SOURCE, row, column, 2 * Census.MOST_SEGMENTS);
                if (tally != null) {
                    tally.matched++;
                    position.ifPresent(tally.matchedAt::add);
                }
            }
        }
    }

    private @Nullable Tally tally(Role role, ParsedRow row, Spellings column, int mostValues) {
        Tally known = column.known().get(row.spelling(column.column()));
        return known != null ? known : newTally(role, row, column.column(), column.known(), mostValues);
    }

    /** Returns null for a value that is too long, and gives up a column that has too many. */
    private @Nullable Tally newTally(
            Role role, ParsedRow row, int column, Map<@Nullable Object, Tally> known, int mostValues) {
        Object value = row.value(column);
        Map<Optional<Object>, Tally> tallies = columns.get(column);
        if (tallies == null || (value instanceof String text && text.length() > LONGEST_VALUE)) {
            return null;
        }
        Tally tally = tallies.computeIfAbsent(
                Optional.ofNullable(fields.get(column).agreement().identity(role, value)), same -> new Tally(value));
        if (known.size() < 2 * Census.MOST_SEGMENTS) {
            known.put(row.spelling(column), tally);
        }
        if (tallies.size() > mostValues) {
            columns.remove(column);
            spellings = spellings.map(all ->
                    Stream.of(all).filter(other -> other.column() != column).toArray(Spellings[]::new));
        }
        return tally;
    }

    /** Returns the columns in which some value may stand out, the one with the commonest value first. */
    List<Integer> candidates(Counts counts, Optional<OrderedColumn> arrival) {
        long sourceRows = counts.comparedInSource();
        ToLongFunction<Integer> commonest = column ->
                tallies(column).values().stream().mapToLong(Tally::most).max().orElse(0);
        return columns.keySet().stream()
                .filter(column -> tallies(column).values().stream()
                        .anyMatch(tally -> mayStandOut(tally, sourceRows)
                                || arrival.filter(along -> along.mayStopShort(tally.missing, tally.matchedAt, matched))
                                        .isPresent()))
                .sorted(Comparator.comparingLong(commonest).reversed())
                .limit(MOST_COLUMNS)
                .toList();
    }

    /** Returns how many of the source's rows have a value at least, given by its identity. */
    long leastRowsWith(int column, Optional<Object> value) {
        Tally tally = tallies(column).get(value);
        return tally == null ? 0 : leastRows(tally);
    }

    /** The buckets that differ are no random part of the table, so it takes their own rows to show that most of a value's match. */
    private long leastRows(Tally tally) {
        long read = matched.leastRead(tally.matched);
        return tally.byKind.changed
                + tally.byKind.missing
                + (read > tally.most() ? matched.leastInTable(tally.matched) : read);
    }

    /** The more rows have a value, the less it stands out. */
    private boolean mayStandOut(Tally tally, long sourceRows) {
        return Stream.of(RowDifference.Kind.values())
                .anyMatch(kind -> standingOut(
                                kind, tally.of(kind), tally.ableToDiffer(kind, leastRows(tally)), sourceRows)
                        .isPresent());
    }

    private Map<Optional<Object>, Tally> tallies(int column) {
        return columns.getOrDefault(column, Map.of());
    }

    /** Returns the column whose values best hold the differences of this kind. */
    Optional<Segment> find(RowDifference.Kind kind, Census census) {
        return all(kind, census)
                .filter(segment -> segment.isWhole() || (segment.rows() > 0 && 2 * segment.rows() >= segment.ofKind()))
                .max(Comparator.comparing(Segment::isWhole)
                        .thenComparingDouble(segment ->
                                (double) segment.rows() * segment.share().rate()));
    }

    /** Returns the values that hold more than their share of some kind of difference, those with the most first. */
    List<Breakdown.Segment> listed(Census census) {
        return Stream.of(RowDifference.Kind.values())
                .flatMap(kind -> all(kind, census))
                .filter(segment -> segment.field().shown())
                .flatMap(segment -> segment.values().stream()
                        .map(value -> new Breakdown.Segment(
                                segment.field().name(),
                                Segment.NOT_NULL.equals(value.value())
                                        ? new Cell(Cell.Form.TEXT, "any but NULL")
                                        : segment.field().cell(value.value()),
                                segment.kind(),
                                value.share().hits(),
                                value.share().rows())))
                .sorted(Comparator.comparingLong(Breakdown.Segment::differing).reversed())
                .limit(MOST_LISTED)
                .toList();
    }

    private Stream<Segment> all(RowDifference.Kind kind, Census census) {
        return Stream.concat(
                counted(census).map(column -> find(kind, column, census)),
                census.values().keySet().stream()
                        .sorted()
                        .filter(column -> kind != RowDifference.Kind.CHANGED
                                && counted(census).noneMatch(column::equals))
                        .map(column -> findNulls(kind, column, census)));
    }

    private long[] nulls(RowDifference.Kind kind) {
        return nulls.computeIfAbsent(kind, first -> new long[fields.size()]);
    }

    private Segment findNulls(RowDifference.Kind kind, int column, Census census) {
        long hits = nulls(kind)[column];
        long filled = census.values().getOrDefault(column, 0L);
        List<Segment.Value> values = new ArrayList<>();
        standingOut(kind, hits, census.rows() - filled, census.rows())
                .ifPresent(share -> values.add(new Segment.Value(null, share)));
        standingOut(kind, totals.of(kind) - hits, filled, census.rows())
                .ifPresent(share -> values.add(new Segment.Value(Segment.NOT_NULL, share)));
        return new Segment(kind, fields.get(column), values, totals.of(kind), census.rows());
    }

    /** Returns a value's share of differing rows, if chance does not explain it. */
    private Optional<Share> standingOut(RowDifference.Kind kind, long hits, long inSource, long sourceRows) {
        long ofKind = totals.of(kind);
        boolean extra = kind == RowDifference.Kind.EXTRA;
        long absent = kind == RowDifference.Kind.CHANGED ? totals.missing : 0;
        Share table = new Share(ofKind, sourceRows - absent + (extra ? ofKind : 0));
        return Optional.of(new Share(hits, inSource + (extra ? hits : 0)))
                .filter(share -> hits >= Share.FEWEST_IN_A_PATTERN
                        && (extra || inSource > 0)
                        && share.rows() < table.rows()
                        && share.rate() >= LEAST_CONTRAST * share.rateInRestOf(table)
                        && (Chance.isBeyond(hits, ofKind, (double) share.rows() / (double) table.rows())
                                || share.standsOutFrom(table)));
    }

    /** Returns whether the newest rows of some value are missing, as when one of several feeds has stopped. */
    boolean anyStopsShort(OrderedColumn arrival, Census census, Share allMissing) {
        return counted(census)
                .anyMatch(column -> tallies(column).entrySet().stream()
                        .filter(value -> value.getValue().missing.size() >= Share.FEWEST_IN_A_PATTERN)
                        .anyMatch(value -> {
                            SortedMap<Integer, Long> buckets =
                                    sourceRows(census, column).get(value.getKey());
                            // A value with no row left at all is a lost segment.
                            return buckets != null
                                    && value.getValue().of(RowDifference.Kind.MISSING) < all(buckets)
                                    && arrival.stopsShort(value.getValue().missing, buckets, allMissing);
                        }));
    }

    private Segment find(RowDifference.Kind kind, int column, Census census) {
        long ofKind = totals.of(kind);
        List<Segment.Value> values = new ArrayList<>();
        tallies(column)
                .forEach((identity, tally) -> standingOut(
                                kind,
                                tally.of(kind),
                                tally.ableToDiffer(
                                        kind, census.rowsWith(column, identity).orElse(0)),
                                census.rows())
                        .ifPresent(share -> values.add(new Segment.Value(tally.value, share))));
        values.sort(Comparator.comparingLong(value -> -value.share().hits()));
        return new Segment(kind, fields.get(column), values, ofKind, census.rows());
    }

    private Stream<Integer> counted(Census census) {
        return columns.keySet().stream().filter(census.segments()::containsKey);
    }

    private static Map<Optional<Object>, SortedMap<Integer, Long>> sourceRows(Census census, int column) {
        return census.segments().getOrDefault(column, Map.of());
    }

    private static long all(SortedMap<Integer, Long> buckets) {
        return Census.rows(buckets, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }
}
