package dev.snowshift.parity.causes;

import dev.snowshift.config.support.Amounts;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.result.Timeline;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Gathers hours into as many periods as a chart can show. */
final class Timelines {
    private static final int MOST_PERIODS = 200;

    private Timelines() {}

    /** Builds the chart's data. {@code sourceRows} is empty if the source was not asked. */
    static Optional<Timeline> of(HourlyCounts hours, SortedMap<LocalDateTime, Long> sourceRows) {
        TreeSet<LocalDateTime> all = new TreeSet<>(sourceRows.keySet());
        all.addAll(hours.tallies().keySet());
        if (hours.tallies().isEmpty() || all.size() < 2) {
            return Optional.empty();
        }
        return Stream.of(ChronoUnit.HOURS, ChronoUnit.DAYS, ChronoUnit.WEEKS, ChronoUnit.MONTHS, ChronoUnit.YEARS)
                .filter(unit -> unit != ChronoUnit.HOURS
                        || (hours.field().isTime() && hours.field().sourceKind() != Kind.DATE))
                .filter(unit -> unit.between(all.first(), all.last()) < MOST_PERIODS)
                .findFirst()
                .map(unit -> {
                    List<Timeline.Period> periods = new ArrayList<>();
                    for (LocalDateTime from = start(all.first(), unit);
                            !from.isAfter(all.last());
                            from = from.plus(1, unit)) {
                        periods.add(period(from, unit, hours, sourceRows));
                    }
                    return new Timeline(hours.field().name(), Amounts.name(unit), !sourceRows.isEmpty(), periods);
                });
    }

    private static Timeline.Period period(
            LocalDateTime from, ChronoUnit unit, HourlyCounts hours, SortedMap<LocalDateTime, Long> sourceRows) {
        LocalDateTime to = from.plus(1, unit);
        Collection<HourlyCounts.Tally> tallies =
                hours.tallies().subMap(from, to).values();
        long changed = sum(tallies, tally -> tally.changed);
        long missing = sum(tallies, tally -> tally.missing);
        long extra = sum(tallies, tally -> tally.extra);
        long rows = Math.max(changed + missing, sum(sourceRows.subMap(from, to).values(), Long::longValue));
        return new Timeline.Period(label(from, unit), rows + extra, changed, missing, extra);
    }

    private static <T> long sum(Collection<T> items, ToLongFunction<T> amount) {
        return items.stream().mapToLong(amount).sum();
    }

    private static LocalDateTime start(LocalDateTime hour, ChronoUnit unit) {
        LocalDateTime day = hour.truncatedTo(ChronoUnit.DAYS);
        return switch (unit) {
            case HOURS -> hour;
            case WEEKS -> day.with(DayOfWeek.MONDAY);
            case MONTHS -> day.withDayOfMonth(1);
            case YEARS -> day.withDayOfYear(1);
            default -> day;
        };
    }

    static String label(LocalDateTime start, ChronoUnit unit) {
        return switch (unit) {
            case HOURS -> start.toLocalDate() + " " + start.toLocalTime();
            case MONTHS -> YearMonth.from(start).toString();
            case YEARS -> String.valueOf(start.getYear());
            default -> start.toLocalDate().toString();
        };
    }
}
