package dev.snowshift.parity.causes;

import dev.snowshift.parity.result.RowDifference;
import dev.snowshift.parity.value.PeriodCode;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The differing rows in each hour of the table's time column. */
final class HourlyCounts {
    private static final Pattern ARRIVAL =
            Pattern.compile("(?i)creat|insert|order|event|occur|plac|start|^(ts|time|timestamp|date|day|dt)$");
    private static final Pattern NOT_OF_THE_ROW =
            Pattern.compile("(?i)birth|dob|expir|due|delet|cancel|valid_?(to|until)");

    /** The counts of one hour, or of one value. */
    static final class Tally {
        long changed;
        long missing;
        long extra;

        void add(RowDifference.Kind kind) {
            switch (kind) {
                case CHANGED -> changed++;
                case MISSING -> missing++;
                case EXTRA -> extra++;
            }
        }

        long of(RowDifference.Kind kind) {
            return switch (kind) {
                case CHANGED -> changed;
                case MISSING -> missing;
                case EXTRA -> extra;
            };
        }
    }

    private final int column;
    private final ComparedColumn field;
    private final NavigableMap<LocalDateTime, Tally> tallies = new TreeMap<>();

    /** The same tallies, for a quicker look-up. */
    private final Map<Long, Tally> byHour = new HashMap<>();

    private boolean hasOtherCodes;

    private HourlyCounts(int column, ComparedColumn field) {
        this.column = column;
        this.field = field;
    }

    /** Starts counting on the column that best says when a row arrived, if there is one. */
    static Optional<HourlyCounts> over(List<ComparedColumn> fields) {
        return IntStream.range(0, fields.size())
                .filter(i -> (fields.get(i).isTime() || fields.get(i).mayCodeAPeriod()) && isOfTheRow(fields.get(i)))
                .boxed()
                .min(Comparator.comparing((Integer i) -> !fields.get(i).shown())
                        .thenComparing(i -> !fields.get(i).isTime())
                        .thenComparing(i -> !isArrival(fields.get(i)))
                        .thenComparing(i -> StaleRows.isVersion(fields.get(i))))
                .map(i -> new HourlyCounts(i, fields.get(i)));
    }

    /** Returns false for a time, such as a birthday, that says nothing of when the row was written. */
    static boolean isOfTheRow(ComparedColumn field) {
        return !NOT_OF_THE_ROW.matcher(field.name()).find();
    }

    static boolean isArrival(ComparedColumn field) {
        return ARRIVAL.matcher(field.name()).find();
    }

    void add(RowDifference.Kind kind, ParsedRow row) {
        LocalDateTime time = isUsable() ? timeOf(row) : null;
        hasOtherCodes |= time == null && !field.isTime() && !row.isNull(column);
        if (time != null) {
            long hour = Math.floorDiv(time.toEpochSecond(ZoneOffset.UTC), 3600);
            Tally tally = byHour.get(hour);
            if (tally == null) {
                tally = new Tally();
                byHour.put(hour, tally);
                tallies.put(time.truncatedTo(ChronoUnit.HOURS), tally);
            }
            tally.add(kind);
        }
    }

    /** Returns a row's time, or the start of its period. */
    @Nullable
    LocalDateTime timeOf(ParsedRow row) {
        Object value = row.value(column);
        return field.isTime() ? ValueChange.time(value) : PeriodCode.start(field.name(), String.valueOf(value));
    }

    boolean isUsable() {
        return tallies.size() <= Census.MOST_HOURS && !hasOtherCodes;
    }

    int column() {
        return column;
    }

    ComparedColumn field() {
        return field;
    }

    NavigableMap<LocalDateTime, Tally> tallies() {
        return tallies;
    }
}
