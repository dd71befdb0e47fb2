package dev.snowshift.parity.causes;

import dev.snowshift.parity.causes.ValueChange.Pair;
import dev.snowshift.parity.value.Role;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;

/** Dates that are a day off for the rows of some hours, since one side took them from a time in another zone. */
final class DateInOtherZone implements Detector {
    private static final int FEWEST_ROWS = 10;
    private static final int MOST_HOURS = 14;

    @Override
    public void examine(ColumnEvidence evidence) {
        List<Pair<LocalDate>> days = evidence.pairs(ValueChange::days);
        long gap = TrialItems.commonest(days, DateInOtherZone::gap).orElse(0L);
        long found = days.stream().filter(pair -> gap(pair) == gap).count();
        if (Math.abs(gap) != 1
                || found < Math.max(FEWEST_ROWS, 0.9 * evidence.unexplained().size())
                || evidence.isAllOfTheColumn(found)) {
            return;
        }
        why(evidence, found)
                .ifPresent(why -> evidence.claim(
                        ColumnEvidence.where(ValueChange::days, pair -> gap(pair) == gap),
                        CauseWording.of(
                                        "date_in_other_zone",
                                        "is a day " + (gap < 0 ? "earlier" : "later") + " in the target")
                                .because(why + ". Snowflake takes the date of a zoned time in the session's TIMEZONE")
                                .seeRule("time-zone")));
    }

    /** The time that the date was taken from decides, if the table has it. Otherwise only the share of rows can. */
    private static Optional<String> why(ColumnEvidence evidence, long found) {
        TableEvidence table = evidence.table();
        List<RowPair> rows = table.changedRows().stream()
                .filter(pair -> pair.changed().contains(evidence.column()))
                .toList();
        boolean hasTime = false;
        for (int column = 0; column < table.fields().size(); column++) {
            List<Integer> hours = hours(rows, evidence.column(), column);
            if (hours.size() >= Math.max(FEWEST_ROWS, 0.9 * rows.size())) {
                hasTime = true;
                if (span(new TreeSet<>(hours)) <= MOST_HOURS) {
                    return Optional.of("their " + table.fields().get(column).name()
                            + " lies in the same hours of each day, so one side takes the date in another time zone");
                }
            }
        }
        double share = (double) evidence.rows(found) / table.rowsWithAValue(evidence.column());
        return hasTime || share < 0.08 || share > 0.6
                ? Optional.empty()
                : Optional.of("that is about " + Math.round(24 * share)
                        + " rows in 24, so one side may take the date in another time zone");
    }

    /** Returns the hour of each time that lies within a day of the row's date. */
    private static List<Integer> hours(List<RowPair> rows, int date, int column) {
        List<Integer> hours = new ArrayList<>();
        for (RowPair pair : rows) {
            LocalDate day = ValueChange.day(pair.value(Role.SOURCE, date));
            if (day != null
                    && pair.value(Role.SOURCE, column) instanceof LocalDateTime time
                    && Math.abs(ChronoUnit.DAYS.between(day, time.toLocalDate())) <= 1) {
                hours.add(time.getHour());
            }
        }
        return hours.stream().allMatch(hour -> hour == 0)
                        && rows.stream().allMatch(pair -> ValueChange.day(pair.value(Role.SOURCE, column)) != null)
                ? List.of()
                : hours;
    }

    /** Returns the length of the shortest stretch of the clock that holds these hours. */
    private static int span(NavigableSet<Integer> hours) {
        return 25
                - hours.stream()
                        .mapToInt(hour -> Objects.requireNonNullElse(hours.higher(hour), hours.first() + 24) - hour)
                        .max()
                        .orElse(1);
    }

    private static long gap(Pair<LocalDate> pair) {
        return ChronoUnit.DAYS.between(pair.source(), pair.target());
    }
}
