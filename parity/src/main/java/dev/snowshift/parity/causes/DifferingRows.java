package dev.snowshift.parity.causes;

import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.result.RowDifference;
import dev.snowshift.parity.value.Role;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What is kept of a check's differing rows: exact tallies, and samples that fit in bounded memory. */
final class DifferingRows {
    private static final long BUDGET_BYTES = 48 << 20;
    private static final long MOST_BYTES_A_COLUMN = 4 << 20;

    final List<ComparedColumn> fields;
    /** Each column's changes. */
    final List<ChangeSample> changes;

    final WholeRows unpaired;
    final NearKeys nearKeys;
    final NewestRows newest;
    final Segments segments;
    final RowSamples samples;

    private final List<Boolean> versions;
    private final @Nullable HourlyCounts hours;
    private final long[] changedValues;

    DifferingRows(List<ComparedColumn> fields) {
        long budget = Math.min(MOST_BYTES_A_COLUMN, BUDGET_BYTES / Math.max(1, fields.size()));
        this.fields = fields;
        this.changes = fields.stream().map(field -> new ChangeSample(budget)).toList();
        this.versions = fields.stream().map(StaleRows::isVersion).toList();
        this.hours = HourlyCounts.over(fields).orElse(null);
        this.newest = new NewestRows(fields);
        this.segments = new Segments(fields);
        this.samples = new RowSamples(fields);
        this.changedValues = new long[fields.size()];
        this.unpaired = new WholeRows(fields, newest, segments);
        this.nearKeys = new NearKeys(fields);
    }

    void addChanged(ParsedRow source, ParsedRow target, List<Integer> columns) {
        RowPair pair = new RowPair(source, target, columns);
        for (int column : columns) {
            changedValues[column] += source.isNull(column) ? 0 : 1;
            ChangeSample sample = changes.get(column);
            if (sample.wantsNext()) {
                sample.keep(pair.change(column, versions.get(column) && pair.isEditedBeside(column)));
            }
        }
        samples.add(pair);
        countByHour(RowDifference.Kind.CHANGED, source);
        newest.changed(source, target, columns);
        segments.add(RowDifference.Kind.CHANGED, source, OptionalLong.empty());
    }

    void addUnpaired(Role side, ParsedRow row, boolean keyRepeats) {
        RowDifference.Kind kind = side.pick(RowDifference.Kind.MISSING, RowDifference.Kind.EXTRA);
        unpaired.add(side, row, keyRepeats);
        samples.add(side == Role.SOURCE ? new RowPair(row, null, List.of()) : new RowPair(null, row, List.of()));
        if (!keyRepeats) {
            segments.add(kind, row, side == Role.SOURCE ? newest.missing(row) : OptionalLong.empty());
            nearKeys.add(side, row, (column, change) -> {
                if (changes.get(column).wantsNext()) {
                    changes.get(column).keep(change);
                }
            });
        }
        countByHour(kind, row);
    }

    /** Call it once, after the last differing row. */
    void addMatched(MatchedRows matched, Counts counts) {
        segments.addMatched(matched, newest.arrivalOfTheMissing(counts));
    }

    /** Returns the counts by hour, if the table has a time column that is not spread too thinly. */
    Optional<HourlyCounts> hours() {
        return Optional.ofNullable(hours).filter(HourlyCounts::isUsable);
    }

    /** Returns how many of a column's changes have a value in the source that is not NULL. */
    long changedValues(int column) {
        return changedValues[column];
    }

    private void countByHour(RowDifference.Kind kind, ParsedRow row) {
        if (hours != null) {
            hours.add(kind, row);
        }
    }
}
