package dev.snowshift.parity.causes;

import dev.snowshift.config.support.Amounts;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.causes.ValueChange.Pair;
import dev.snowshift.parity.result.Cause;
import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.value.Role;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;

/** The last day, or other period, of which one side had only a part when it was built. */
final class PartialPeriod {
    static final String KIND = "partial_period";

    /** With fewer periods, a stray change falls into the last too often. */
    private static final int FEWEST_PERIODS = 7;

    private static final int FEWEST_ROWS = 3;

    private PartialPeriod() {}

    /** Returns whether even one changed row is worth a look at the source's periods. */
    static boolean isLikely(HourlyCounts hours, List<RowPair> changedRows) {
        return hours.field().key()
                && hours.tallies().size() == 1
                && !changedRows.isEmpty()
                && lesserSide(changedRows).isPresent();
    }

    static Optional<Cause> find(HourlyCounts hours, TableEvidence table, Counts counts) {
        SortedMap<LocalDateTime, Long> periods = table.source().await().hours();
        if (periods.size() < 2 || !(hours.field().key() || hours.field().sourceKind() == Kind.DATE)) {
            return Optional.empty();
        }
        LocalDateTime last = periods.lastKey();
        HourlyCounts.Tally tally = hours.tallies().get(last);
        if (tally == null) {
            return Optional.empty();
        }
        Share share = new Share(tally.changed, periods.getOrDefault(last, 0L) - tally.missing);
        Share whole = new Share(counts.changed(), table.source().await().rows());
        boolean alone =
                tally.changed == counts.changed() && (tally.changed >= FEWEST_ROWS || periods.size() >= FEWEST_PERIODS);
        List<RowPair> rows = table.groupedBy().apply(hours.column()).stream()
                .filter(pair -> last.equals(hours.timeOf(Objects.requireNonNull(pair.source()))))
                .toList();
        if (rows.isEmpty() || !share.isMost() || !(alone || share.standsOutFrom(whole))) {
            return Optional.empty();
        }
        String name = hours.field().name();
        Optional<String> label = hours.field().label(rows.get(0).value(Role.SOURCE, hours.column()));
        return lesserSide(rows)
                .map(side -> new Cause(
                        name,
                        KIND,
                        tally.changed,
                        Amounts.count(tally.changed, "changed row") + (tally.changed == 1 ? " has" : " have")
                                + " the latest " + name
                                + label.map(text -> ", " + text + ",").orElse("") + " and lower numbers in the " + side
                                + ": it looks as if that side was built before the period was complete.",
                        label.flatMap(text -> table.context().sourceSql(hours.column()))
                                .filter(sql -> name.matches("[a-z_]\\w*") && !sql.startsWith("("))
                                .map(sql -> "where: "
                                        + RuleYaml.scalar(table.context()
                                                        .where()
                                                        .map(old -> "(" + old + ") AND ")
                                                        .orElse("")
                                                + name + " < " + cutoff(last, hours.field(), label.orElseThrow())))
                                .orElse(null)));
    }

    /** A cutoff that follows the clock needs no edit on the next day. */
    private static String cutoff(LocalDateTime last, ComparedColumn field, String label) {
        long age = ChronoUnit.DAYS.between(last.toLocalDate(), LocalDate.now(ZoneOffset.UTC));
        if (field.sourceKind() == Kind.DATE && (age == 0 || age == 1)) {
            return age == 0 ? "current_date" : "current_date - 1";
        }
        return field.isWholeNumber() ? label : "'" + label + "'";
    }

    /** Returns the side whose counts and sums are lower. Averages and rates may move either way. */
    private static Optional<Role> lesserSide(List<RowPair> rows) {
        int lower = 0;
        int higher = 0;
        for (RowPair pair : rows) {
            int balance = 0;
            for (int column : pair.changed()) {
                Pair<BigDecimal> numbers = pair.change(column, false).numbers();
                if (numbers != null && isSizeable(numbers)) {
                    boolean count =
                            numbers.source().scale() <= 0 && numbers.target().scale() <= 0;
                    balance += (count ? 2 : 1)
                            * numbers.target().abs().compareTo(numbers.source().abs());
                }
            }
            lower += balance < 0 ? 1 : 0;
            higher += balance > 0 ? 1 : 0;
        }
        return Math.max(lower, higher) < Math.max(1, 0.9 * rows.size())
                ? Optional.empty()
                : Optional.of(lower > higher ? Role.TARGET : Role.SOURCE);
    }

    /** Rounding moves a number by less than a thousandth of it. */
    private static boolean isSizeable(Pair<BigDecimal> numbers) {
        return numbers.target()
                        .subtract(numbers.source())
                        .abs()
                        .movePointRight(3)
                        .compareTo(numbers.source().abs())
                > 0;
    }
}
