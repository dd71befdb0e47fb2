package dev.snowshift.parity.causes;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;

/**
 * What the detectors may know beyond one column's changes.
 *
 * @param pairedRows how many rows have a partner
 * @param changedRows some or all of the pairs that differ
 * @param groupedBy for a column, the pairs that differ among some of its values
 */
record TableEvidence(
        List<ComparedColumn> fields,
        long pairedRows,
        List<RowPair> changedRows,
        IntFunction<List<RowPair>> groupedBy,
        SourceCounts source,
        TableFacts facts,
        CheckContext context) {
    /** Returns how many of the paired rows may have a value in the source's column. */
    long rowsWithAValue(int column) {
        return Math.min(pairedRows, source.values(column).orElse(pairedRows));
    }

    /** Returns whether so many rows are most of those that have a value in the column. */
    boolean isMostOf(int column, long rows) {
        return 2 * rows > pairedRows || (rows > 0 && 2 * rows > rowsWithAValue(column));
    }

    boolean isNullInTheTarget(int column) {
        source.await();
        return facts.targetValues(column).equals(OptionalLong.of(0));
    }

    /** See {@link CheckContext#isUnique}. */
    boolean isUnique(List<Integer> columns) {
        source.await();
        return context.isUnique(columns);
    }

    /** See {@link CheckContext#referenceRule}. */
    Optional<String> referenceRule(int column, Map<Object, Object> targets) {
        source.await();
        return context.referenceRule(column, targets);
    }
}
